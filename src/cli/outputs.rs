//! All that a command writes. Every path is checked before the work, and no failed write costs another.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::args::OutputFlags;
use super::destination::{Destination, Extent, Place};
use super::draft::folder_of;
use super::failure::refuse;
use super::{Failure, Result, console};
use crate::report::number::grouped;
use crate::report::{Report, json};

const RESULTS: &str = "results";

pub struct Outputs {
    json: bool,
    csv: Option<Destination>,
    /// Whether the CSV's name is ours to choose.
    names_the_csv: bool,
    plot: Option<Destination>,
    /// Inputs and outputs, each with what uses it.
    taken: Vec<(Place, String)>,
    extent: Extent,
    written: Vec<PathBuf>,
    failures: Vec<Failure>,
}

impl Outputs {
    pub fn open<'a>(flags: &OutputFlags, inputs: impl IntoIterator<Item = &'a Path>) -> Result<Self> {
        let inputs = inputs.into_iter().filter_map(|path| path.canonicalize().ok());
        let mut taken: Vec<_> = inputs.map(|path| (Place::File(path), "a strategy of this run".to_owned())).collect();
        taken.extend(flags.json.then(|| (Place::StandardOutput, "where --json goes".to_owned())));
        let mut outputs = Self {
            json: flags.json,
            csv: None,
            names_the_csv: false,
            plot: None,
            taken,
            extent: Extent::Whole,
            written: Vec::new(),
            failures: Vec::new(),
        };
        if let Some(path) = &flags.plot
            && path.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("svg"))
            && !matches!(Place::of(path), Ok(Place::Stream(_)))
        {
            refuse!("--plot draws SVG, so name it {}", path.with_extension("svg").display());
        }
        outputs.csv = outputs.claim("--output", flags.output.as_deref())?;
        outputs.plot = outputs.claim("--plot", flags.plot.as_deref())?;
        Ok(outputs)
    }

    /// Opens the output of `flag`, if it was given.
    pub fn claim(&mut self, flag: &str, path: Option<&Path>) -> Result<Option<Destination>> {
        let Some(path) = path else { return Ok(None) };
        let unwritable = |why| Failure::Usage(format!("{flag}: cannot write {}: {why}", path.display()));
        if folder_of(path) == Path::new(RESULTS) {
            std::fs::create_dir_all(RESULTS).map_err(unwritable)?;
        }
        let place = Place::of(path).map_err(unwritable)?;
        if let Some((_, user)) = self.taken.iter().find(|(taken, _)| place.clashes_with(taken)) {
            let shown = if place == Place::StandardOutput { "standard output".as_ref() } else { path };
            refuse!("{flag}: {} is also {user}; choose another file", shown.display());
        }
        self.taken.push((place.clone(), format!("where {flag} goes")));
        Destination::open(path, place).map(Some).map_err(unwritable)
    }

    /// Sends the CSV to this name in the results folder, unless the user chose a place.
    pub fn default_csv(&mut self, name: &str) -> Result<()> {
        match &mut self.csv {
            Some(csv) if self.names_the_csv => csv.rename(name),
            Some(_) => {}
            None => {
                (self.csv, self.names_the_csv) = (self.claim("--output", Some(&Path::new(RESULTS).join(name)))?, true)
            }
        }
        Ok(())
    }

    pub fn wants_plot(&self) -> bool {
        self.plot.is_some()
    }

    /// Notes how many of the games were played. With none, there is nothing to report.
    pub fn played(&mut self, games: u64, asked: u64) -> Result<()> {
        if games == 0 {
            console::warn("interrupted before the first games were finished, so nothing is saved");
            return Err(Failure::Interrupted);
        }
        if games < asked {
            self.extent = Extent::Partial;
            let (games, asked) = (grouped(games), grouped(asked));
            console::warn(&format!("interrupted after {games} of {asked} games; the results are those of -n {games}"));
        }
        Ok(())
    }

    /// Finishes an output to which everything has been `written`, or notes why it failed.
    pub fn close(&mut self, destination: Destination, written: io::Result<()>) {
        if destination.is_unheard() {
            return self.failures.push(Failure::Unheard);
        }
        let (path, is_standard_output) = (destination.path.clone(), destination.is_standard_output());
        match written.and_then(|()| destination.finish(self.extent)) {
            Ok(path) => self.written.extend((!is_standard_output).then_some(path)),
            Err(why) => self.failures.push(Failure::Failed(format!("cannot write {}: {why}", path.display()))),
        }
    }

    /// Writes the files, and then the summary with `footer` under it.
    pub fn publish(mut self, report: &impl Report, footer: Option<String>) -> Result<()> {
        let mut chosen_name = None;
        if let Some(mut csv) = self.csv.take() {
            let (written, before) = (report.csv(&mut csv), self.written.len());
            self.close(csv, written);
            chosen_name = self.written.get(before).filter(|_| self.names_the_csv).cloned();
        }
        if let Some(mut plot) = self.plot.take() {
            let written = report.svg().and_then(|svg| plot.write_all(svg.as_bytes()));
            self.close(plot, written);
        }

        let summary = if self.json {
            json::render(report.json(), chosen_name.as_deref())
        } else {
            let files = self.written.iter().map(|path| format!("Wrote {}", path.display()));
            let footer: Vec<String> = footer.into_iter().chain(files).collect();
            format!("{}\n\n{}", report.text(), footer.join("\n")).trim_end().to_owned()
        };
        if self.json || self.taken.iter().all(|(place, _)| *place != Place::StandardOutput) {
            self.failures.extend(console::print(&summary).err());
        } else if !self.failures.contains(&Failure::Unheard) {
            console::aside(&summary);
        }

        self.failures.retain(|failure| *failure != Failure::Unheard);
        let last = if self.extent == Extent::Partial { Some(Failure::Interrupted) } else { self.failures.pop() };
        self.failures.into_iter().for_each(|failure| _ = failure.report());
        last.map_or(Ok(()), Err)
    }
}
