//! Values as people type them, so that every front end reads them alike. An error says what was expected.

use std::ops::RangeInclusive;
use std::time::Duration;

use sim_engine::Die;

use crate::words::grouped;
use crate::{Error, Key, Result, Run, message};

pub use crate::words::suggestion;

/// Reads `1000000`, `1_000_000`, `1,000,000`, `1e6`, `2.5M` and the like, exactly.
pub fn count(text: &str) -> Option<u64> {
    let text = text.trim().to_ascii_lowercase();
    let suffixes = [('k', 3), ('m', 6), ('b', 9), ('g', 9), ('t', 12)];
    let suffixed = suffixes.into_iter().find_map(|(suffix, power)| Some((text.strip_suffix(suffix)?, power)));
    let (mantissa, power): (&str, u32) = match text.split_once('e') {
        Some((mantissa, power)) => (mantissa, power.parse().ok()?),
        None => suffixed.unwrap_or((&text, 0)),
    };
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));

    // `1,5M` and `1.000` mean different things in different countries.
    let groups: Vec<&str> = whole.split(',').collect();
    let in_threes = groups.len() == 1 || groups[0].len() <= 3 && groups[1..].iter().all(|group| group.len() == 3);
    let ambiguous = !in_threes || power == 0 && fraction.len() == 3;
    let fraction = fraction.trim_end_matches('0');
    let digits = whole.replace([',', '_'], "") + fraction;
    if ambiguous || !whole.starts_with(|first: char| first.is_ascii_digit()) {
        return None;
    }
    let scale = 10_u64.checked_pow(power.checked_sub(fraction.len().try_into().ok()?)?)?;
    digits.parse::<u64>().ok()?.checked_mul(scale)
}

/// A parser for counts in `range`.
pub fn within<T: TryFrom<u64>>(range: RangeInclusive<u64>) -> impl Fn(&str) -> Result<T, String> + Clone {
    move |text| {
        let number = count(text).filter(|number| range.contains(number)).and_then(|number| number.try_into().ok());
        number.ok_or_else(|| format!("expected a whole number from {} to {}", range.start(), grouped(*range.end())))
    }
}

/// A count with any sign that `T` holds.
pub fn whole<T: TryFrom<i128>>(text: &str) -> Result<T, &'static str> {
    let (sign, digits) = text.trim().strip_prefix('-').map_or((1, text), |digits| (-1, digits));
    let number = count(digits.trim_start_matches('+')).ok_or("expected a whole number")?;
    (sign * i128::from(number)).try_into().map_err(|_| "it is out of range")
}

/// Yes or no.
pub fn truth(text: &str) -> Result<bool, &'static str> {
    match text.trim().to_lowercase().as_str() {
        "true" | "t" | "yes" | "y" | "on" | "1" => Ok(true),
        "false" | "f" | "no" | "n" | "off" | "0" => Ok(false),
        _ => Err("expected true or false"),
    }
}

/// A cap on the turns of a game.
pub fn max_turns(text: &str) -> Result<u32, String> {
    within(1..=1_000_000_000)(text)
}

/// A number of games.
pub fn games(text: &str) -> Result<u64, String> {
    within(1..=Run::MAX_GAMES)(text).map_err(|expected| format!("{expected}, such as 1000000, 1e6 or 10M"))
}

/// A number of threads.
pub fn threads(text: &str) -> Result<usize, String> {
    within(1..=1024)(text)
}

/// Faces or tiles: `4,3,2`, `4 3 2` or `4+3+2`.
pub fn list(text: &str) -> Result<Vec<u8>, String> {
    let parts = text.split(|letter: char| letter.is_whitespace() || matches!(letter, ',' | '+'));
    let numbers: Option<Vec<u8>> = parts.filter(|part| !part.is_empty()).map(|part| part.parse().ok()).collect();
    let numbers = numbers.filter(|numbers| !numbers.is_empty());
    numbers.ok_or_else(|| "expected small whole numbers with commas between them, such as 2,3".into())
}

/// The faces of numbered dice.
pub fn faces(die: Die, text: &str) -> Result<Vec<u8>> {
    list(text).map_err(Error::setting)?.into_iter().map(|face| die.check_face(face)).collect()
}

/// A script's constant, and its value: `TARGET=25`.
pub fn constant(text: &str) -> Result<(String, String), &'static str> {
    let pair = text.split_once('=').map(|(name, value)| (name.trim().to_owned(), value.trim().to_owned()));
    pair.filter(|(name, value)| !name.is_empty() && !value.is_empty())
        .ok_or("write it as NAME=VALUE, such as TARGET=25")
}

/// A time limit.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.1..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("it must be from 0.1 to 1000000")
}

/// A seed, or where the system has random numbers, `random` for one of those.
pub fn seed(text: &str) -> Result<u64, String> {
    #[cfg(feature = "system")]
    if text.eq_ignore_ascii_case("random") {
        // A spreadsheet keeps 15 digits.
        let drawn = rand::TryRng::try_next_u64(&mut rand::rngs::SysRng).map(|word| word % 10_u64.pow(15));
        return drawn.map_err(|why| format!("the system has no random numbers: {why}"));
    }
    let random = if cfg!(feature = "system") { "`random`, or " } else { "" };
    count(text).ok_or_else(|| format!("expected {random}a whole number from 0 to {}", u64::MAX))
}

/// Says that the option `key` cannot be `text`, and why.
pub fn refusal(key: &str, text: &str, why: impl std::fmt::Display) -> Error {
    let shown: String = format!("{text:?}").chars().take(60).collect();
    Error::setting(message!(Key::option(key), " cannot be {shown}: {why}"))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::seeded;

    #[test]
    fn counts_are_read_in_every_usual_form() {
        for text in ["2500000", "2_500_000", "2,500,000", "2.5e6", "25E+5", "2.5M", "2500k", "2500000.0", " 2.500m "] {
            assert_eq!(count(text), Some(2_500_000), "{text}");
        }
    }

    #[test]
    fn a_count_is_never_guessed() {
        let unclear = ["", "M", "-1", "+1", "1.5", "1.000", "1,5M", "1,00", "1e-3", "1e20", "1e3k", ".5k", "1.2.3k"];
        for text in unclear.into_iter().chain(["18446744073709551616", "0x10", "inf", "1 000", "1.+5k"]) {
            assert_eq!(count(text), None, "{text}");
        }
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn every_count_reads_back(number: u64) {
            for text in [number.to_string(), grouped(number), grouped(number).replace(',', "_"), format!("{number:e}")] {
                prop_assert_eq!(count(&text), Some(number));
            }
        }

        #[test]
        fn a_count_that_is_read_is_the_number_written(text in "[0-9]{0,4}[.,_]?[0-9]{0,4}(e[+-]?[0-9]{1,2})?|\\PC*") {
            if let (Some(number), Ok(written)) = (count(&text), text.replace([',', '_'], "").parse::<f64>()) {
                prop_assert_eq!(number as f64, written);
            }
        }
    }
}
