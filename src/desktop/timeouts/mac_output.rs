//! What `pmset -g` and the system saver's `idleTime` say.

use super::{Timeouts, sooner, unless_never};

/// Either covers the launcher's saver, and a lock comes only after one of them.
pub fn timeouts(power: &str, saver: &str) -> Timeouts {
    let minutes = power.lines().find_map(|line| {
        line.trim().strip_prefix("displaysleep")?.split_whitespace().next()?.parse::<f64>().ok()
    });
    let display = minutes.and_then(|minutes| unless_never(60.0 * minutes));
    Timeouts {
        blank: sooner(display, saver.trim().parse().ok().and_then(unless_never)),
        lock: None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sooner_of_the_two_counts_and_zero_is_never() {
        let power = |minutes: &str| {
            format!("Currently in use:\n sleep                1\n displaysleep         {minutes}\n")
        };
        for (minutes, saver, expected) in [
            ("2", "", 120),
            ("10 (display sleep prevented by Safari)", "300\n", 300),
            ("0", "0\n", 0),
        ] {
            assert_eq!(timeouts(&power(minutes), saver), Timeouts::in_seconds(expected, 0));
        }
    }
}
