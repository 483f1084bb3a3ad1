//! The library names a setting by its key in backticks. At the command line it is a flag.

use crate::load::Family;

/// The fields of requests whose flags have the same names.
const FIELDS: &str = "as_written backend call columns dice exact fallback games keep max_turns open opponent \
                      opponent_score python rank_by reply score seed set size strategy strikes throw time_limit \
                      total turn vary";

/// `--bust-face` for `` `bust_face` ``, and nothing for any other text.
pub fn as_flag(quoted: &str) -> Option<String> {
    let key = quoted.strip_prefix('`')?.strip_suffix('`')?;
    FIELDS.split(' ').any(|field| field == key).then(|| format!("--{}", key.replace('_', "-"))).or(rule_flag(key))
}

/// Rewords every key in a message. A rule wins over a field of the same name, which is named only by itself.
pub fn with_flags(message: &str) -> String {
    let quoted = |key: &str| {
        let quoted = format!("`{key}`");
        rule_flag(key).or(as_flag(&quoted)).unwrap_or(quoted)
    };
    let parts = message.split('`').enumerate();
    match message.matches('`').count() % 2 {
        0 => parts.map(|(place, part)| if place % 2 == 1 { quoted(part) } else { part.into() }).collect(),
        _ => message.into(),
    }
}

fn rule_flag(key: &str) -> Option<String> {
    let mut settings = [Family::Tiles, Family::Jeopardy].into_iter().flat_map(Family::settings);
    settings.find(|setting| setting.key == key).map(|setting| format!("--{}", setting.flag))
}

#[test]
fn only_keys_become_flags() {
    let message = "`bust_face` 7 is past `sides`; see `sim list`, or set `max_turns`";
    assert_eq!(with_flags(message), "--bust-face 7 is past --sides; see `sim list`, or set --max-turns");
}
