//! Runs a call, and gives all that comes of it: its notices, its files and its text.

use std::any::Any;
use std::io::Write;

use super::terminal::{Progress, Signals, console};
use super::{Failure, Result};
use crate::command::{Call, Games, Prepared};
use crate::model::Colours;
use crate::report::Report;
use crate::report::output::Output;
use crate::save::{Files, Saved};
use crate::study::Ranking;
use crate::{Key, Notice, message};

const FOR_A_CLASS: &str =
    "--standings FILE.csv writes a row for each entry, and --leaderboard FILE.svg draws their ranks.";

pub fn run(call: &Call, signals: &Signals) -> Result<()> {
    let job = Running::open(call)?;
    let prepared = call.prepare(&Progress::new())?;
    match prepared {
        Prepared::Done(report) if call.outputs().next().is_none() => job.publish(&*report, Vec::new(), Progress::new()),
        // A signal must let a file that is half written be cleared away.
        Prepared::Done(report) => job.publish(&*report, Vec::new(), Progress::interruptible(signals)),
        Prepared::Games(games) => job.play(games, signals),
    }
}

struct Running<'a> {
    call: &'a Call,
    files: Files,
    /// How many of the result's notices have been shown.
    notified: usize,
}

impl<'a> Running<'a> {
    fn open(call: &'a Call) -> Result<Self> {
        let mut files = call.files();
        if !call.wants_text {
            files.reserve_standard_output(message!("where ", Key::Option("json"), " goes"));
        }
        for (output, path) in call.outputs() {
            files.claim(output, path)?;
        }
        Ok(Self { call, files, notified: 0 })
    }

    fn play(mut self, games: Box<dyn Games>, signals: &Signals) -> Result<()> {
        self.notify(games.notices());
        self.name_csv(games.file_name())?;
        let is_all_for_the_log = self.call.outputs().all(|(output, _)| output == Output::Log);
        let progress = Progress::of_rehearsed_games(signals, || games.rehearse());
        let report = progress
            .finish(self.files.play(is_all_for_the_log, &progress, |watcher, each| games.play(watcher, each)))?;
        self.name_csv(report.file_name())?;

        let footer = self.offer(&*report).into_iter().chain(report.sampling().map(|it| progress.footer(it))).collect();
        let is_interrupted = progress.was_interrupted() && report.notices().iter().any(Notice::is_interruption);
        drop(progress);
        let published = self.publish(&*report, footer, Progress::new());
        if !is_interrupted {
            return published;
        }
        if let Err(failure) = published {
            console::report(failure);
        }
        Err(Failure::Interrupted)
    }

    /// Sends the CSV to this name in the results folder, unless the user chose a place.
    fn name_csv(&mut self, name: Option<String>) -> Result<()> {
        match name {
            Some(name) if !self.call.wants(Output::Csv) => Ok(self.files.name_csv(&name)?),
            _ => Ok(()),
        }
    }

    /// What else a teacher can ask for, under the ranking of a class.
    fn offer(&self, report: &dyn Report) -> Option<String> {
        let ranking: &Ranking = (report as &dyn Any).downcast_ref()?;
        let is_a_class = ranking.skipped.is_some() || self.call.flags.get_flag("against_optimal");
        let is_known = self.call.wants(Output::Standings) || self.call.wants(Output::Leaderboard);
        (is_a_class && !is_known).then(|| FOR_A_CLASS.into())
    }

    /// A notice that says what the figures mean belongs under them.
    fn is_caveat(&self, notice: &Notice) -> bool {
        *notice == Notice::BestKnown && self.call.wants_text && !self.call.command.outputs.is_empty()
    }

    /// Shows those of a result's notices that are new since the last call.
    fn notify(&mut self, notices: &[Notice]) {
        let new = notices.iter().skip(self.notified).filter(|notice| !self.is_caveat(notice));
        console::notify(&new.cloned().collect::<Vec<_>>());
        self.notified = notices.len();
    }

    /// Writes the files, and then the text with the `footer` under it.
    fn publish(mut self, report: &dyn Report, footer: Vec<String>, progress: Progress) -> Result<()> {
        self.notify(report.notices());
        let caveats = report.notices().iter().filter(|it| self.is_caveat(it)).map(|it| format!("Note: {it}."));
        let mut footer: Vec<String> = caveats.chain(footer).collect();
        let Self { call, files, .. } = self;
        let has_standard_output = !files.takes_standard_output();
        let Saved { written, failures, is_unheard } = files.save(report, &progress)?;
        drop(progress);
        footer.extend(written.iter().map(|(_, path)| format!("Wrote {}", path.display())));
        let named_csv = written.iter().find(|(output, _)| *output == Output::Csv && !call.wants(Output::Csv));
        let write = |out: &mut dyn Write, colours| match call.wants_text {
            true => write_text(report, &footer, out, colours),
            false => report.write_json(out, named_csv.map(|(_, path)| path.as_path())),
        };

        let mut failures: Vec<Failure> = failures.into_iter().map(Failure::from).collect();
        if has_standard_output {
            failures.extend(console::stream(&write).err().filter(|failure| *failure != Failure::Unheard));
        } else if !is_unheard || !written.is_empty() {
            // There is nowhere left to report a failure.
            _ = write(&mut anstream::stderr(), Colours::TERMINAL);
        }
        let last = failures.pop();
        for failure in failures {
            console::report(failure);
        }
        last.map_or(Ok(()), Err)
    }
}

fn write_text(report: &dyn Report, footer: &[String], out: &mut dyn Write, colours: Colours) -> crate::Result<()> {
    report.write_text(out, colours)?;
    if !footer.is_empty() {
        writeln!(out, "\n{}", footer.join("\n"))?;
    }
    Ok(())
}
