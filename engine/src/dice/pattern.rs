//! Patterns of faces, such as `1 1 5` and `a a b b`.

use crate::settings;

/// Faces that a throw must include.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pattern {
    /// Each face that is named, and how often.
    named: Vec<(u8, usize)>,
    /// How often each letter comes, the most first.
    letters: Vec<usize>,
}

pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| letter.is_whitespace() || letter == ',').filter(|word| !word.is_empty())
}

/// The place of the face called `word` among `names`, from 1.
pub(crate) fn face(word: &str, names: &[String]) -> Result<u8, String> {
    let found = names.iter().position(|name| name.to_lowercase() == word.trim().to_lowercase());
    found.map(|at| at as u8 + 1).ok_or_else(|| {
        let is_run = word.chars().count() > 1 && word.chars().all(|letter| names.contains(&letter.to_string()));
        let hint = match is_run {
            true => " (put a space between faces)".into(),
            false => settings::hint(word, names.iter().map(String::as_str)),
        };
        format!("the die has no face {word:?}{hint}: it has {}", names.join(", "))
    })
}

impl Pattern {
    pub fn parse(text: &str, names: &[String]) -> Result<Self, String> {
        let (mut faces, mut letters) = (Vec::new(), Vec::new());
        for word in words(text) {
            match (face(word, names), word.to_lowercase().parse::<char>()) {
                (Ok(face), _) => faces.push(face),
                (_, Ok(letter)) if letter.is_alphabetic() => letters.push(letter),
                (Err(unknown), _) => return Err(unknown),
            }
        }
        if faces.is_empty() && letters.is_empty() {
            return Err("a pattern needs at least one face".into());
        }
        faces.sort_unstable();
        letters.sort_unstable();
        let mut letters: Vec<usize> = letters.chunk_by(char::eq).map(<[char]>::len).collect();
        letters.sort_unstable_by(|a, b| b.cmp(a));
        Ok(Self { named: faces.chunk_by(u8::eq).map(|run| (run[0], run.len())).collect(), letters })
    }

    pub fn dice(&self) -> usize {
        self.named.iter().map(|&(_, count)| count).chain(self.letters.iter().copied()).sum()
    }

    /// Whether a sorted throw includes the pattern.
    pub fn fits(&self, throw: &[u8]) -> bool {
        let runs = || throw.chunk_by(u8::eq);
        let is_named = |face: u8| self.named.iter().any(|&(named, _)| named == face);
        // The k commonest letters need k other faces that come at least as often as the last of them.
        let others = |least: usize| runs().filter(|run| run.len() >= least && !is_named(run[0])).count();
        self.named.iter().all(|&(face, count)| runs().any(|run| run[0] == face && run.len() >= count))
            && self.letters.iter().zip(1..).all(|(&count, letters)| others(count) >= letters)
    }

    /// The most that the dice of the pattern can add up to, if a sorted throw includes it.
    pub fn best_sum(&self, throw: &[u8]) -> Option<u32> {
        let is_free = |run: &&[u8]| self.named.iter().all(|&(named, _)| named != run[0]);
        let free: Vec<&[u8]> = throw.chunk_by(u8::eq).filter(is_free).collect();
        let named: u32 = self.named.iter().map(|&(face, count)| u32::from(face) * count as u32).sum();
        Some(named + best_for_letters(&self.letters, &free)?).filter(|_| self.fits(throw))
    }
}

/// Tries every way to give each letter a run of its own.
fn best_for_letters(letters: &[usize], runs: &[&[u8]]) -> Option<u32> {
    let Some((&count, rest)) = letters.split_first() else { return Some(0) };
    let with = |place: usize| {
        let others = [&runs[..place], &runs[place + 1..]].concat();
        Some(u32::from(runs[place][0]) * count as u32 + best_for_letters(rest, &others)?)
    };
    (0..runs.len()).filter(|&place| runs[place].len() >= count).filter_map(with).max()
}
