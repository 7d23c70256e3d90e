//! Reading the text of a plist: its entries, and where each stands.

use super::SHAPE;
use super::entries::Entries;
use super::remarks::Remarks;
use super::tokens::{Collection, Syntax, Token, TokenKind, Tokens};
use crate::base::problem::{Problem, Result, Source};
use crate::files::pasted;
use crate::world::pattern::{Limits, limits};
use std::ops::Range;

#[derive(Debug)]
pub struct Outline {
    pub syntax: Syntax,
    /// The top-level dictionary, with its brackets.
    pub dictionary: Range<usize>,
    pub places: Vec<Place>,
}

#[derive(Debug)]
pub struct Place {
    pub key: Range<usize>,
    pub value: Range<usize>,
}

impl Outline {
    /// Fails where the text is no well-formed plist with a dictionary at the top.
    pub fn read(source: &Source<'_>, limits: Limits) -> Result<(Self, Entries)> {
        let (syntax, start) = beginning(source.text)
            .ok_or_else(|| Problem::new("this is not a plist").hint(SHAPE))?;
        let mut tokens = Tokens::new(source, syntax, start);
        let opening = match tokens.next()? {
            Some(Token { kind: TokenKind::Open(Collection::Dictionary), span, .. }) => span,
            other => {
                let span = other.map_or(start..start + 1, |token| token.span);
                return Err(source.fault(span, "this plist is not a dictionary").hint(SHAPE));
            }
        };
        let mut places: Vec<Place> = Vec::new();
        let mut entries = Entries::default();
        let closing = loop {
            let key = match tokens.next()? {
                Some(Token { kind: TokenKind::Close(Collection::Dictionary), span, .. }) => {
                    break span;
                }
                Some(key @ Token { kind: TokenKind::String | TokenKind::Other, .. }) => key,
                Some(other) => {
                    return Err(source
                        .fault(other.span, "expected the name of a pattern here")
                        .hint(SHAPE));
                }
                None => return Err(unclosed(source, Collection::Dictionary, opening)),
            };
            let first = tokens.next()?.filter(|token| !matches!(token.kind, TokenKind::Close(_)));
            let first = first.ok_or_else(|| {
                source.fault(key.span.clone(), "this name has no cells after it").hint(SHAPE)
            })?;
            let is_array = first.kind == TokenKind::Open(Collection::Array);
            let entry = entries.begin(key.text.into_owned(), key.content, is_array);
            entry.remarks = Remarks::read(&source.text[key.span.end..first.span.start]);
            let value =
                whole_value(source, &mut tokens, first, 1, is_array.then_some(&mut entries))?;
            places.push(Place { key: key.span, value });
            if places.len() > limits.patterns {
                return Err(limits.too_many_patterns());
            }
        };
        if let Some(extra) = tokens.next()? {
            let problem = source.fault(extra.span, "this stands after the end of the dictionary");
            return Err(problem.hint("move it inside, above the line that closes the dictionary"));
        }
        Ok((Self { syntax, dictionary: opening.start..closing.end, places }, entries))
    }
}

/// The syntax of a text that is a plist, and where the plist starts, after any title line.
pub fn beginning(text: &str) -> Option<(Syntax, usize)> {
    let mut offset = 0;
    let mut comment_start = None;
    for line in text.split_inclusive('\n').take(1_000) {
        let prefix = pasted::prefix_length(line);
        let start = offset + prefix;
        offset += line.len();
        let line = &line[prefix..];
        match opens(line) {
            Some(Syntax::Xml) => return Some((Syntax::Xml, start)),
            Some(Syntax::OpenStep) => {
                return Some((Syntax::OpenStep, comment_start.unwrap_or(start)));
            }
            None if line.starts_with("/*") || line.starts_with("//") => {
                comment_start = comment_start.or(Some(start));
            }
            None => {}
        }
    }
    None
}

/// The syntax of the plist that this line opens.
pub fn opens(line: &str) -> Option<Syntax> {
    const XML_OPENINGS: [&str; 5] = ["<?xml", "<!DOCTYPE plist", "<plist", "<dict", "<!--"];
    if XML_OPENINGS.iter().any(|opening| line.starts_with(opening)) {
        Some(Syntax::Xml)
    } else if line.starts_with('{') {
        Some(Syntax::OpenStep)
    } else {
        None
    }
}

/// The span of the value that starts with `first`, whose remaining tokens it consumes. Its
/// items go to the latest of `entries`.
fn whole_value(
    source: &Source<'_>,
    tokens: &mut Tokens<'_>,
    first: Token<'_>,
    depth: usize,
    mut entries: Option<&mut Entries>,
) -> Result<Range<usize>> {
    let TokenKind::Open(collection) = first.kind else { return Ok(first.span) };
    if depth > limits::PLIST_DEPTH {
        return Err(source.fault(first.span, limits::TOO_DEEP).hint(SHAPE));
    }
    loop {
        match tokens.next()? {
            Some(Token { kind, span, .. }) if kind == TokenKind::Close(collection) => {
                return Ok(first.span.start..span.end);
            }
            None | Some(Token { kind: TokenKind::Close(_), .. }) => {
                return Err(unclosed(source, collection, first.span));
            }
            Some(item) => {
                if let Some(entries) = &mut entries {
                    let text = (item.kind == TokenKind::String).then_some(&*item.text);
                    entries.add_item(text, item.content.clone());
                }
                whole_value(source, tokens, item, depth + 1, None)?;
            }
        }
    }
}

fn unclosed(source: &Source<'_>, collection: Collection, opening: Range<usize>) -> Problem {
    let is_xml = source.text[opening.start..].starts_with('<');
    let (what, closing) = match collection {
        Collection::Array => ("array", if is_xml { "</array>" } else { ")" }),
        Collection::Dictionary => ("dictionary", if is_xml { "</dict>" } else { "}" }),
    };
    source
        .fault(opening, format!("the {what} that opens on this line is never closed"))
        .hint(format!("end it with {closing}"))
}
