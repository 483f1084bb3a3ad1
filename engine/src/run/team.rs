//! One run, shared out among players that have no memory in common, such as a browser's workers.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Run, Watcher};
use crate::{Error, Result};

/// A member stops once its parts take this much, and leaves the rest to the leader.
const MOST_BYTES: usize = 32 << 20;

/// Each member is given the same request, and plays its share of the chunks. The leader is then given the request with all
/// their parts, and merges them in order. It plays any chunk that is missing, so the result is always that of one thread.
#[derive(Debug)]
pub struct Team {
    games: u64,
    size: u64,
    /// `None` for the leader.
    member: Option<u64>,
    /// In JSON, by the number of the chunk.
    parts: Mutex<BTreeMap<u64, String>>,
}

impl Team {
    /// One of so many members, counted from 0, for the run with so many games. That run ends as if it had been stopped.
    pub fn member(games: u64, size: u64, member: u64) -> Self {
        Self { games, size: size.max(1), member: Some(member), parts: Mutex::default() }
    }

    /// The leader of that team.
    pub fn leader(games: u64, size: u64, parts: impl IntoIterator<Item = (u64, String)>) -> Self {
        Self { games, size: size.max(1), member: None, parts: Mutex::new(parts.into_iter().collect()) }
    }

    /// What a member has played.
    pub fn take_parts(&self) -> Vec<(u64, String)> {
        std::mem::take(&mut *self.parts()).into_iter().collect()
    }

    fn parts(&self) -> MutexGuard<'_, BTreeMap<u64, String>> {
        self.parts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn play_share(&self, member: u64, chunks: u64, watcher: &dyn Watcher, mut play: impl FnMut(u64) -> Option<String>) {
        // If that costs little, the leader plays the first chunk, and so hears what a script prints or is warned of.
        let first = u64::from(chunks > 8 * self.size);
        let mut bytes = 0;
        for chunk in (first + member..chunks).step_by(self.size as usize) {
            let Some(part) = play(chunk).filter(|_| bytes < MOST_BYTES) else { return };
            bytes += part.len();
            self.parts().insert(chunk, part);
            watcher.progress(chunk + 1, chunks);
        }
    }
}

impl Run<'_> {
    /// [`Run::execute`], with the help of the watcher's team if it has one. A part that is an error ends the run.
    pub(crate) fn execute_with_team<S, P: Send + Serialize + DeserializeOwned>(
        &self,
        largest: usize,
        scratch: impl Fn() -> S + Sync,
        play: impl Fn(&mut S, Range<u64>) -> Option<Result<P>> + Sync,
        mut merge: impl FnMut(Range<u64>, P) -> Result<()> + Send,
    ) -> Result<u64> {
        let team = self.watcher.team().filter(|team| team.games == self.games);
        let size = self.chunk_size(largest, team.map_or(rayon::current_num_threads() as u64, |team| team.size));
        if let Some(team @ &Team { member: Some(member), .. }) = team {
            self.check()?;
            let mut scratch = scratch();
            let packed = |chunk| serde_json::to_string(&play(&mut scratch, self.chunk(size, chunk))?.ok()?).ok();
            team.play_share(member, self.games.div_ceil(size), self.watcher, packed);
            return Err(Error::Stopped);
        }
        let handed_in = |chunk: u64| serde_json::from_str(&team?.parts().remove(&chunk)?).ok();
        let part = |scratch: &mut S, games: Range<u64>| match handed_in(games.start / size) {
            Some(part) => Some(Ok(part)),
            None => play(scratch, games),
        };
        self.execute_in_chunks(size, scratch, part, |games, part| merge(games, part?))
    }
}
