//! What loading has found to say, and which options it had a use for.

use super::programs::name_in;
use crate::load::options::{Reading, Role};
use crate::model::Applied;
use crate::words::{counted, printable, suggestion};
use crate::{Error, Key, Notice, Result};

#[derive(Default)]
pub(super) struct Notes {
    notices: Vec<Notice>,
    pub applied: Vec<Applied>,
    /// Those of every script so far.
    pub constants: Vec<String>,
}

impl Notes {
    pub fn add(&mut self, notice: Notice) {
        if let Notice::RollsOn { files, roll } = &notice
            && let Some(all) = self.files_that_roll_on(roll.has_won)
        {
            let new: Vec<String> = files.iter().filter(|file| !all.contains(file)).cloned().collect();
            all.extend(new);
        } else if !self.notices.contains(&notice) {
            self.notices.push(notice);
        }
    }

    fn files_that_roll_on(&mut self, has_won: bool) -> Option<&mut Vec<String>> {
        self.notices.iter_mut().find_map(|notice| match notice {
            Notice::RollsOn { files, roll } if roll.has_won == has_won => Some(files),
            _ => None,
        })
    }

    pub fn absorb(&mut self, other: Self) {
        other.notices.into_iter().for_each(|notice| self.add(notice));
        self.applied.extend(other.applied);
        self.constants.extend(other.constants);
    }

    pub fn hush(&mut self) {
        let printed: Vec<Notice> =
            self.notices.extract_if(.., |notice| matches!(notice, Notice::Printed { .. })).collect();
        if let [Notice::Printed { subject, .. }, rest @ ..] = &printed[..] {
            let others = if rest.is_empty() {
                String::new()
            } else {
                format!(" and {}", counted(rest.len() as u64, "other file"))
            };
            let text = "what was printed is left out of a folder's ranking; run a file by itself to see it".into();
            self.notices.push(Notice::Note { subject: format!("{subject}{others}"), text });
        }
    }

    pub fn finish(mut self, reading: &Reading) -> Result<Vec<Notice>> {
        for Applied { key, value } in reading.given().into_iter().filter(|option| !self.applied.contains(option)) {
            if key == "set" {
                let name = printable(name_in(&value));
                // So that the hint does not depend on the order of the scripts.
                self.constants.extend(reading.game_constants.clone());
                self.constants.sort();
                let hint = suggestion(&name, self.constants.into_iter().filter(|it| *it != Role::of_constant(&name).1));
                let reason = format!("no script here has a top-level constant `{name}`{hint}");
                return Err(Error::Name(reason).about(Key::Option("set")));
            }
            if key != "trust" {
                self.notices.push(Notice::Unused { key });
            }
        }
        Ok(self.notices)
    }
}
