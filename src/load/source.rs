//! Finding and reading scripts and policy tables.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use sim_engine::{Code, fingerprint};

use super::stored::{self, Stored};
use crate::family::{FAMILIES, Family};
use crate::model::Applied;
use crate::words::printable;
use crate::{Error, Result};

const FOLDER: &str = "strategies";

/// In the order in which a bare name tries them.
const ENDINGS: [&str; 5] = [".rhai", ".csv", ".py", ".tsv", ".txt"];

/// Room for any table that `sim` writes.
const MOST_BYTES: u64 = 4 << 30;

/// Formats in which people save a policy, and which only Python can load.
const UNREAD: [&str; 11] = ["json", "yaml", "yml", "pkl", "pickle", "p", "npy", "npz", "pt", "pth", "h5"];

/// What is kept beside a class's strategies, and is plainly none.
const PAPERS: [&str; 8] = ["md", "pdf", "toml", "svg", "png", "pyc", "ini", "log"];

/// The examples come with the program, so that their names work in any folder.
const EXAMPLES: [(&str, &str); 4] = [
    ("keep-pace.rhai", include_str!("../../strategies/keep-pace.rhai")),
    ("par.py", include_str!("../../strategies/par.py")),
    ("sprint.rhai", include_str!("../../strategies/sprint.rhai")),
    ("stay-alive.rhai", include_str!("../../strategies/stay-alive.rhai")),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Script,
    Python,
    Table,
}

impl Language {
    pub(super) fn of(path: &Path) -> Option<Self> {
        match ending(path).as_str() {
            "rhai" => Some(Self::Script),
            "py" => Some(Self::Python),
            "csv" | "tsv" | "txt" => Some(Self::Table),
            _ => None,
        }
    }
}

pub fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// A strategy that is kept in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    pub language: Language,
    pub path: PathBuf,
    pub bytes: Cow<'static, [u8]>,
    /// With as much of its path as tells it from another file of the same name.
    long_name: Option<String>,
}

impl Source {
    /// Takes `text` as a path, then as a name in the folder, then as an example's name.
    pub fn find(text: &str) -> Result<Option<Self>> {
        if let Some(path) = Self::locate(text) {
            return Self::read(&path).map(Some);
        }
        match Self::examples().find(|example| in_folder(text).contains(&example.path)) {
            None if Language::of(text.as_ref()).is_some() => {
                Err(Error::Name(format!("there is no file `{}`", printable(text))))
            }
            None if Path::new(text).exists() => Err(not_a_strategy_file(Path::new(text))),
            example => Ok(example),
        }
    }

    /// The file that `text` names, without reading it.
    pub fn locate(text: &str) -> Option<PathBuf> {
        let typed = Path::new(text);
        if Language::of(typed).is_some() && typed.symlink_metadata().is_ok() {
            return Some(typed.into());
        }
        in_folder(text).into_iter().find(|path| path.is_file())
    }

    /// All that can be named without a path.
    pub fn known() -> Vec<Self> {
        let paths = fs::read_dir(FOLDER).into_iter().flatten().flatten().map(|entry| entry.path());
        let in_folder = paths.filter(|path| path.is_file()).filter_map(|path| match Language::of(&path)? {
            Language::Script | Language::Python => Self::read(&path).ok(),
            // A table may be large, and says nothing about itself.
            Language::Table => Some(Self::new(&path, Vec::new())),
        });
        // Of files with one name, the one that the name would find comes first.
        let mut known: Vec<Self> = in_folder.collect();
        known.sort_by_key(|source| ENDINGS.iter().position(|known| known[1..] == ending(&source.path)));
        known.extend(Self::examples());
        known.sort_by_key(Self::name);
        known.dedup_by_key(|source| source.name());
        known
    }

    fn examples() -> impl Iterator<Item = Self> {
        let all = EXAMPLES.into_iter().map(|(name, text)| Self::new(&Path::new(FOLDER).join(name), text.as_bytes()));
        all.filter(|example| example.language != Language::Python || !cfg!(target_family = "wasm"))
    }

    pub fn read(path: &Path) -> Result<Self> {
        let mut bytes = Vec::new();
        let failed = |why| Error::Io(why).about(format!("cannot read {}", path.display()));
        File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes)).map_err(failed)?;
        if bytes.len() as u64 > MOST_BYTES {
            let limits = "a script may have 1 MiB, and a policy table 4 GiB";
            return Err(Error::too_large(format!("{} is too large: {limits}", path.display())));
        }
        Ok(Self::new(path, bytes))
    }

    pub fn new(path: &Path, bytes: impl Into<Cow<'static, [u8]>>) -> Self {
        let language = Language::of(path).unwrap_or(Language::Table);
        Self { language, path: path.into(), bytes: bytes.into(), long_name: None }
    }

    /// Its program, unless it is a table.
    pub fn code(&self) -> Option<Code<'_>> {
        match self.language {
            Language::Script => Some(Code::Rhai(&self.bytes)),
            Language::Python => Some(Code::Python(&self.bytes, &self.path)),
            Language::Table => None,
        }
    }

    /// Refuses a file whose name does not say what it holds.
    pub fn check_ending(path: &Path) -> Result<()> {
        Language::of(path).map(drop).ok_or_else(|| not_a_strategy_file(path))
    }

    /// What a folder has that may be meant as a strategy, by name. Its own folders are listed and not searched,
    /// since no Python file may run unasked.
    pub fn all_in(folder: &Path) -> Result<Vec<PathBuf>> {
        let entries =
            fs::read_dir(folder).map_err(|why| Error::Io(why).about(format!("cannot read {}", folder.display())))?;
        let (mut files, mut has_folders) = (Vec::new(), false);
        for path in entries.flatten().map(|entry| entry.path()) {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if !name.starts_with('.') && !name.starts_with("__") {
                has_folders |= path.is_dir();
                let is_paper = PAPERS.contains(&ending(&path).as_str()) || ["README", "LICENSE"].contains(&&*name);
                // A link that leads nowhere is kept, so that it is listed as broken.
                let is_entry = path.is_file() || path.is_dir() || !path.exists();
                if is_entry && !is_paper && Stored::at(&path) != Stored::Result {
                    files.push(path);
                }
            }
        }
        files.sort();
        if files.iter().all(|path| Language::of(path).is_none()) {
            let hint = if has_folders {
                format!("; for those in its folders, name {}", folder.join("*").display())
            } else {
                String::new()
            };
            return Err(Error::Name(printable(&format!(
                "{} has no .py, .rhai, .csv, .tsv or .txt file{hint}",
                folder.display()
            ))));
        }
        Ok(files)
    }

    /// Gives files of one name as much of their paths as tells them apart: `ann/bot` and `ben/bot`.
    pub fn tell_apart(sources: &mut [&mut Self]) {
        sources.sort_by_key(|source| source.name());
        for namesakes in sources.chunk_by_mut(|a, b| a.name() == b.name()).filter(|namesakes| namesakes.len() > 1) {
            let tail = |path: &Path, parts: usize, has_ending: bool| {
                let path = if has_ending { path.into() } else { path.with_extension("") };
                let all: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
                printable(&all[all.len().saturating_sub(parts)..].join("/"))
            };
            let longest = namesakes.iter().map(|source| source.path.iter().count()).max().unwrap_or(1);
            let ways = (1..=longest).flat_map(|parts| [(parts, false), (parts, true)]);
            let mut tails =
                ways.map(|(parts, has_ending)| namesakes.iter().map(|it| tail(&it.path, parts, has_ending)).collect());
            let distinct: Option<Vec<String>> =
                tails.find(|tails: &Vec<String>| (1..tails.len()).all(|place| !tails[..place].contains(&tails[place])));
            namesakes
                .iter_mut()
                .zip(distinct.into_iter().flatten())
                .for_each(|(source, tail)| source.long_name = Some(tail));
        }
    }

    pub fn name(&self) -> String {
        self.long_name
            .clone()
            .unwrap_or_else(|| printable(&self.path.file_stem().unwrap_or_default().to_string_lossy()))
    }

    /// Its path, for a message.
    pub fn shown(&self) -> String {
        printable(&self.path.to_string_lossy())
    }

    /// The name, and a hash that tells an edited file from the original, or one read with other options.
    /// `imports` is a hash of the other files that it reads, if there are any.
    pub fn label(&self, applied: &[Applied], imports: Option<&str>) -> String {
        let changed =
            |hash: String, Applied { key, value }: &Applied| fingerprint(format!("{hash} {key} {value}").as_bytes());
        let own = fingerprint(&self.bytes);
        let whole = imports.map_or(own.clone(), |imports| fingerprint(format!("{own} {imports}").as_bytes()));
        format!("{}@{}", self.name(), &applied.iter().fold(whole, changed)[..8])
    }

    /// Whether it is one of the examples, unchanged.
    pub fn is_shipped(&self) -> bool {
        Self::examples().any(|example| example.bytes == self.bytes && example.path.file_name() == self.path.file_name())
    }

    /// Whether it has an example's name, and is not that example as any version has had it.
    pub fn hides_an_example(&self) -> bool {
        let lines = |source: &Self| sim_engine::decode(&source.bytes).replace('\r', "");
        let is_hidden = |example: Self| example.name() == self.name() && lines(&example) != lines(self);
        Self::examples().any(is_hidden) && !stored::leaves_the_goal_to_sim(&self.bytes)
    }

    /// The comment on a script's first line.
    pub fn description(&self) -> String {
        let text = String::from_utf8_lossy(&self.bytes);
        let comment = text.trim_start_matches('\u{feff}').lines().next().and_then(|line| match self.language {
            Language::Python if !line.starts_with("#!") => {
                line.strip_prefix('#').or(line.strip_prefix("\"\"\"")).map(|it| it.trim_end_matches('"'))
            }
            _ => line.strip_prefix("//"),
        });
        let plain = ["A script", "A Python file", "A policy table"][self.language as usize];
        printable(comment.map_or(plain, |comment| comment.trim().trim_end_matches('.')))
    }

    /// The family whose function a script has, where that is plain to see.
    pub fn family(&self) -> Option<&'static Family> {
        let text = String::from_utf8_lossy(&self.bytes);
        let has = |name: &str| ["fn", "def"].iter().any(|word| text.contains(&format!("{word} {name}(")));
        let fitting = || FAMILIES.iter().copied().filter(|family| has(family.functions[0].name));
        // One family's main function may be the optional one of another.
        let mut families =
            fitting().filter(|family| fitting().all(|it| it.functions[1].name != family.functions[0].name));
        families.next().filter(|_| families.next().is_none())
    }
}

fn not_a_strategy_file(path: &Path) -> Error {
    let why = match ending(path) {
        _ if path.is_dir() => "is a folder: name a file in it, or give the folder itself to `sim compare`".into(),
        ending if ending.is_empty() => {
            "has no ending to say what it holds: rename it to end in .py, .rhai or .csv".to_owned()
        }
        ending if UNREAD.contains(&ending.as_str()) => format!(
            "is not read, since a .{ending} file can be laid out in any way. A few lines of Python load it as a \
             strategy: see \"Other formats\" in docs/strategies.md"
        ),
        _ => "is not a strategy file: those end in .py, .rhai, .csv, .tsv or .txt. Save a workbook as CSV".to_owned(),
    };
    Error::Name(format!("`{}` {why}", printable(&path.to_string_lossy())))
}

/// The files in the folder that `text` could stand for.
fn in_folder(text: &str) -> Vec<PathBuf> {
    let endings: &[&str] = if Language::of(text.as_ref()).is_some() { &[""] } else { &ENDINGS };
    endings.iter().map(|ending| Path::new(FOLDER).join(format!("{text}{ending}"))).collect()
}
