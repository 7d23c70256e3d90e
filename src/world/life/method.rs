//! Which kernel steps the live cells of a rule.

use super::isotropic::DecisionTree;
use crate::pattern::Rule;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub enum Method {
    Conway,
    Totalistic(Rule),
    Isotropic(Arc<DecisionTree>),
}

impl Method {
    pub fn of(rule: Rule) -> Self {
        match rule.without_dying_states() {
            Rule::CONWAY => Self::Conway,
            rule if rule.is_totalistic() => Self::Totalistic(rule),
            rule => Self::Isotropic(DecisionTree::of(rule)),
        }
    }

    /// About how many tiles of Conway's rule could be stepped in the time of one.
    pub fn work_a_tile(&self) -> u64 {
        const OPERATIONS_A_WORK: u64 = 24;
        match self {
            Self::Conway | Self::Totalistic(_) => 1,
            Self::Isotropic(tree) => 2 + tree.operations.len() as u64 / OPERATIONS_A_WORK,
        }
    }
}
