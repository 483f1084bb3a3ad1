//! What loading has found to say, and which options it had a use for.

use crate::load::options::Reading;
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
        let overruled = self
            .notices
            .iter_mut()
            .find_map(|old| if let Notice::Overruled { files, .. } = old { Some(files) } else { None });
        if let (Some(all), Notice::Overruled { files, .. }) = (overruled, &notice) {
            let new: Vec<String> = files.iter().filter(|file| !all.contains(file)).cloned().collect();
            all.extend(new);
        } else if !self.notices.contains(&notice) {
            self.notices.push(notice);
        }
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
                let name = printable(value.split('=').next().unwrap_or_default());
                // So that the hint does not depend on the order of the scripts.
                self.constants.sort();
                let hint = suggestion(&name, self.constants);
                let reason = format!("no script here has a top-level constant `{name}`{hint}");
                return Err(Error::Name(reason).about(Key::Option("set")));
            }
            self.notices.push(Notice::Unused { key });
        }
        Ok(self.notices)
    }
}
