//! Parallel work whose outcome is that of doing it in order.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use crate::{Error, Result};

struct Queue<P, M> {
    claimed: u64,
    merged: u64,
    waiting: FxHashMap<u64, P>,
    merge: M,
    closed: bool,
    error: Option<Error>,
}

struct Shared<P, M> {
    queue: Mutex<Queue<P, M>>,
    advanced: Condvar,
}

/// Closes the queue when a worker leaves, for any reason, so that none waits on it for ever.
struct Worker<'a, P, M>(&'a Shared<P, M>);

impl<P, M> Drop for Worker<'_, P, M> {
    fn drop(&mut self) {
        self.lock().closed = true;
        self.0.advanced.notify_all();
    }
}

impl<P, M> Worker<'_, P, M> {
    fn lock(&self) -> MutexGuard<'_, Queue<P, M>> {
        self.0.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes the next chunk, but no more than `window` past the last merged, which bounds memory.
    fn claim(&self, chunks: u64, window: u64) -> Option<u64> {
        let too_far_ahead = |queue: &mut Queue<P, M>| !queue.closed && queue.claimed >= queue.merged + window;
        let mut queue = self.0.advanced.wait_while(self.lock(), too_far_ahead).unwrap_or_else(PoisonError::into_inner);
        (!queue.closed && queue.claimed < chunks).then(|| {
            queue.claimed += 1;
            queue.claimed - 1
        })
    }

    fn deliver(&self, chunk: u64, part: P)
    where
        M: FnMut(u64, P) -> Result<()>,
    {
        let queue = &mut *self.lock();
        queue.waiting.insert(chunk, part);
        while let Some(part) = queue.waiting.remove(&queue.merged) {
            match (queue.merge)(queue.merged, part) {
                Ok(()) => queue.merged += 1,
                Err(error) => (queue.closed, queue.error) = (true, Some(error)),
            }
        }
        self.0.advanced.notify_all();
    }
}

/// Plays chunks `0..chunks` on every thread and merges them in order, up to the first that gives
/// `None`. Returns how many were merged. Threads meet once a chunk, and never in between.
pub(super) fn fold<S, P: Send>(
    chunks: u64,
    scratch: impl Fn() -> S + Sync,
    play: impl Fn(&mut S, u64) -> Option<P> + Sync,
    merge: impl FnMut(u64, P) -> Result<()> + Send,
) -> Result<u64> {
    let threads = chunks.min(rayon::current_num_threads() as u64);
    let queue = Queue { claimed: 0, merged: 0, waiting: FxHashMap::default(), merge, closed: false, error: None };
    let shared = Shared { queue: Mutex::new(queue), advanced: Condvar::new() };
    super::share::each(threads as usize, &|_| {
        let (worker, mut scratch) = (Worker(&shared), scratch());
        while let Some(chunk) = worker.claim(chunks, 8 * threads)
            && let Some(part) = play(&mut scratch, chunk)
        {
            worker.deliver(chunk, part);
        }
    });
    let queue = shared.queue.into_inner().unwrap_or_else(PoisonError::into_inner);
    queue.error.map_or(Ok(queue.merged), Err)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn on_threads<T: Send>(work: impl FnOnce() -> T + Send) -> T {
        rayon::ThreadPoolBuilder::new().num_threads(7).build().unwrap().install(work)
    }

    #[test]
    fn a_stopped_fold_has_merged_exactly_the_chunks_before_the_gap() {
        let mut seen = Vec::new();
        let merge = |_, part| {
            seen.push(part);
            Ok(())
        };
        let merged = on_threads(|| fold(1000, || (), |(), chunk| (chunk != 617).then_some(chunk), merge));
        assert_eq!(merged.unwrap(), 617);
        assert_eq!(seen, (0..617).collect::<Vec<_>>());
    }

    #[test]
    fn a_failed_merge_ends_the_fold() {
        let merge = |chunk, ()| if chunk == 5 { Err(Error::Stopped) } else { Ok(()) };
        assert!(matches!(on_threads(|| fold(u64::MAX, || (), |(), _| Some(()), merge)), Err(Error::Stopped)));
    }
}
