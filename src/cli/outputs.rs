//! All that a command gives: its notices, its files and its summary.

use std::path::{Path, PathBuf};

use super::flags::OutputFlags;
use super::terminal::{Progress, console};
use super::{Failure, Result};
use crate::report::{Report, json_with_output};
use crate::save::{Files, Form, Savable};
use crate::study::Study;
use crate::{Key, Notice, message};

pub struct Outputs {
    pub files: Files,
    json: bool,
    /// Whether the CSV's name is ours to choose.
    names_the_csv: bool,
    /// How many of the result's notices have been shown.
    notified: usize,
}

impl Outputs {
    /// Opens the outputs that every command has, and the `others` of this one.
    pub fn open(flags: &OutputFlags, others: &[(Form, &Option<PathBuf>)], request: &impl Study) -> Result<Self> {
        let mut files = Files::new(request.inputs());
        if flags.json {
            files.reserve_standard_output(message!("where ", Key::Option("json"), " goes"));
        }
        for &(form, path) in [(Form::Csv, &flags.output), (Form::Plot, &flags.plot)].iter().chain(others) {
            let Some(path) = path else { continue };
            files.claim(form, path)?;
            console::notify(form.doubt(path).as_slice());
        }
        Ok(Self { files, json: flags.json, names_the_csv: flags.output.is_none(), notified: 0 })
    }

    /// Sends the CSV to this name in the results folder, unless the user chose a place.
    pub fn default_csv(&mut self, name: &str) -> Result<()> {
        if self.names_the_csv {
            self.files.name_csv(name)?;
        }
        Ok(())
    }

    /// Shows those of a result's notices that are new since the last call.
    pub fn notify(&mut self, notices: &[Notice]) {
        let new = notices.iter().skip(self.notified).filter(|notice| self.json || caveat(notice).is_none());
        console::notify(&new.cloned().collect::<Vec<_>>());
        self.notified = notices.len();
    }

    /// Writes the files, and then the summary with `footer` under it. `work` is what watched the study.
    pub fn publish(self, result: &(impl Report + Savable), footer: Option<String>, work: Progress) -> Result<()> {
        let is_interrupted = work.was_interrupted() && result.is_partial();
        drop(work);
        let json = self.json;
        let summary = |csv: Option<&Path>| if json { json_with_output(result, csv) } else { result.styled() };
        let published = self.publish_any(result, result.notices(), &summary, footer);
        if is_interrupted {
            published.err().into_iter().for_each(|failure| _ = console::report(failure));
            return Err(Failure::Interrupted);
        }
        published
    }

    fn publish_any(
        mut self,
        result: &dyn Savable,
        notices: &[Notice],
        summary: &dyn Fn(Option<&Path>) -> String,
        footer: Option<String>,
    ) -> Result<()> {
        self.notify(notices);
        let has_standard_output = !self.files.takes_standard_output();
        let saved = self.files.save(result, &Progress::new())?;
        let named_csv = saved.written.iter().find(|(form, _)| *form == Form::Csv && self.names_the_csv);
        let mut text = summary(named_csv.map(|(_, path)| path.as_path()));
        if !self.json {
            let files = saved.written.iter().map(|(_, path)| format!("Wrote {}", path.display()));
            let footer: Vec<String> = notices.iter().filter_map(caveat).chain(footer).chain(files).collect();
            text = format!("{text}\n\n{}", footer.join("\n")).trim_end().to_owned();
        }

        let mut failures: Vec<Failure> = saved.failures.into_iter().map(Failure::from).collect();
        if has_standard_output {
            failures.extend(console::print(&text).err().filter(|failure| *failure != Failure::Unheard));
        } else if !saved.is_unheard || !saved.written.is_empty() {
            console::aside(&text);
        }
        let last = failures.pop();
        failures.into_iter().for_each(|failure| _ = console::report(failure));
        last.map_or(Ok(()), Err)
    }
}

/// A notice that says what the figures mean belongs with them, in the summary.
fn caveat(notice: &Notice) -> Option<String> {
    (*notice == Notice::OptimalForTwo).then(|| format!("Note: {notice}."))
}
