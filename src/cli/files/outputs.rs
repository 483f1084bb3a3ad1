//! All that a command writes. Every path is checked before the work, and no failed write costs another.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::destination::{Destination, Extent, Place};
use super::draft::folder_of;
use crate::cli::failure::refuse;
use crate::cli::flags::OutputFlags;
use crate::cli::terminal::console;
use crate::cli::{Failure, Result};
use crate::report::{Picture, Report, Rows, json_with_output};
use crate::{Error, Notice};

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
    is_interrupted: bool,
    /// How many of the result's notices have been shown.
    notified: usize,
    written: Vec<PathBuf>,
    failures: Vec<Failure>,
}

/// A result of any type, so that publishing is compiled once.
struct Forms<'a> {
    notices: &'a [Notice],
    rows: &'a dyn Fn() -> Rows,
    picture: &'a dyn Picture,
    json: &'a dyn Fn(Option<&Path>) -> String,
    styled: &'a dyn Fn() -> String,
}

impl Outputs {
    pub fn open(flags: &OutputFlags, inputs: Vec<PathBuf>) -> Result<Self> {
        let inputs = inputs.into_iter().filter_map(|path| path.canonicalize().ok());
        let input = |path: PathBuf| {
            let is_game = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
            (Place::File(path), format!("{} of this run", if is_game { "the game" } else { "a strategy" }))
        };
        let mut taken: Vec<_> = inputs.map(input).collect();
        taken.extend(flags.json.then(|| (Place::StandardOutput, "where --json goes".to_owned())));
        let mut outputs = Self {
            json: flags.json,
            csv: None,
            names_the_csv: false,
            plot: None,
            taken,
            extent: Extent::Whole,
            is_interrupted: false,
            notified: 0,
            written: Vec::new(),
            failures: Vec::new(),
        };
        outputs.csv = outputs.claim("--output", flags.output.as_deref())?;
        outputs.plot = outputs.claim_picture("--plot", flags.plot.as_deref())?;
        Ok(outputs)
    }

    /// Opens the output of a flag that draws.
    pub fn claim_picture(&mut self, flag: &str, path: Option<&Path>) -> Result<Option<Destination>> {
        if let Some(path) = path
            && path.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("svg"))
            && !matches!(Place::of(path), Ok(Place::Stream(_)))
        {
            refuse!("{flag} draws SVG, so name it {}", path.with_extension("svg").display());
        }
        self.claim(flag, path)
    }

    /// Opens the output of `flag`, if it was given.
    pub fn claim(&mut self, flag: &str, path: Option<&Path>) -> Result<Option<Destination>> {
        let Some(path) = path else { return Ok(None) };
        let unwritable = |why| Failure::Usage(format!("{flag}: cannot write {}: {why}", path.display()));
        // The results folder need not exist yet: it is made along with its first file.
        let place = if folder_of(path) == Path::new(RESULTS) && Path::new(RESULTS).symlink_metadata().is_err() {
            Place::File(Path::new(".").canonicalize().map_err(unwritable)?.join(path))
        } else {
            Place::of(path).map_err(unwritable)?
        };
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

    /// Shows those of a result's notices that are new since the last call.
    pub fn notify(&mut self, notices: &[Notice]) {
        let new = notices.iter().skip(self.notified).filter(|notice| self.json || caveat(notice).is_none());
        console::notify(&new.cloned().collect::<Vec<_>>());
        self.notified = notices.len();
    }

    /// Notes whether the games were cut short, and whether by a signal.
    pub fn played(&mut self, notices: &[Notice], by_signal: bool) {
        if notices.iter().any(|notice| matches!(notice, Notice::Interrupted { .. })) {
            (self.extent, self.is_interrupted) = (Extent::Partial, by_signal);
        }
    }

    /// Fills and finishes the output of `flag`, if it was given. Only a fault that is not the writing's ends the run.
    pub fn write(
        &mut self,
        flag: &str,
        destination: Option<Destination>,
        fill: &dyn Fn(&mut Destination) -> crate::Result<()>,
    ) -> Result<()> {
        let Some(mut destination) = destination else { return Ok(()) };
        match fill(&mut destination) {
            Ok(()) => self.close(destination, Ok(())),
            Err(Error::Io(why)) => self.close(destination, Err(why)),
            Err(error) => return Err(Failure::from(error).about(flag)),
        }
        Ok(())
    }

    /// The same for a picture. If it cannot be drawn, the other outputs are still written.
    pub fn draw(&mut self, flag: &str, destination: Option<Destination>, svg: &dyn Fn() -> crate::Result<String>) {
        let drawn = self.write(flag, destination, &|out| Ok(out.write_all(svg()?.as_bytes())?));
        self.failures.extend(drawn.err());
    }

    /// Finishes an output to which everything has been `written`, or notes why it failed.
    pub fn close(&mut self, destination: Destination, written: std::io::Result<()>) {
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
    pub fn publish(self, report: &(impl Report + Picture), footer: Option<String>) -> Result<()> {
        let forms = Forms {
            notices: report.notices(),
            rows: &|| report.rows(),
            picture: report,
            json: &|output| json_with_output(report, output),
            styled: &|| report.styled(),
        };
        self.publish_forms(forms, footer)
    }

    fn publish_forms(mut self, forms: Forms, footer: Option<String>) -> Result<()> {
        self.notify(forms.notices);
        let (csv, plot, before) = (self.csv.take(), self.plot.take(), self.written.len());
        self.write("--output", csv, &|out| Ok((forms.rows)().write_csv(out)?))?;
        let chosen_name = self.written.get(before).filter(|_| self.names_the_csv).cloned();
        self.draw("--plot", plot, &|| forms.picture.svg());

        let summary = if self.json {
            (forms.json)(chosen_name.as_deref())
        } else {
            let files = self.written.iter().map(|path| format!("Wrote {}", path.display()));
            let footer: Vec<String> = forms.notices.iter().filter_map(caveat).chain(footer).chain(files).collect();
            format!("{}\n\n{}", (forms.styled)(), footer.join("\n")).trim_end().to_owned()
        };
        if self.json || self.taken.iter().all(|(place, _)| *place != Place::StandardOutput) {
            self.failures.extend(console::print(&summary).err());
        } else if !self.failures.contains(&Failure::Unheard) || !self.written.is_empty() {
            console::aside(&summary);
        }

        self.failures.retain(|failure| *failure != Failure::Unheard);
        let last = if self.is_interrupted { Some(Failure::Interrupted) } else { self.failures.pop() };
        self.failures.into_iter().for_each(|failure| _ = console::report(failure));
        last.map_or(Ok(()), Err)
    }
}

/// A notice that says what the figures mean belongs with them, in the summary.
fn caveat(notice: &Notice) -> Option<String> {
    (*notice == Notice::OptimalForTwo).then(|| format!("Note: {notice}."))
}
