//! Mapping a list on every core.
//!
//! A parallel iterator is compiled anew for each closure, and it is large. All of these share one.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use crate::Result;

/// Enough for the threads to finish together, where items differ in cost.
const PARTS_A_THREAD: usize = 32;

/// Calls `work` with each number below `count`.
pub(super) fn each(count: usize, work: &(dyn Fn(usize) + Sync)) {
    (0..count).into_par_iter().with_max_len(1).for_each(work);
}

/// Maps the items on every core, and keeps their order.
pub fn map<T: Sync, U: Send>(items: &[T], map: impl Fn(&T) -> U + Sync) -> Vec<U> {
    map_range(items.len(), |at| map(&items[at]))
}

/// Where items fail, the error is the first one's, whatever the threads do.
pub fn try_map<T: Sync, U: Send, E: Send>(items: &[T], map: impl Fn(&T) -> Result<U, E> + Sync) -> Result<Vec<U>, E> {
    let first_failure = AtomicUsize::new(usize::MAX);
    let attempt = |at| {
        let is_wanted = at < first_failure.load(Relaxed);
        is_wanted.then(|| map(&items[at]).inspect_err(|_| _ = first_failure.fetch_min(at, Relaxed)))
    };
    map_range(items.len(), attempt).into_iter().flatten().collect()
}

/// Maps the numbers below `count`.
pub(crate) fn map_range<U: Send>(count: usize, map: impl Fn(usize) -> U + Sync) -> Vec<U> {
    map_range_with(count, || (), |(), at| map(at))
}

/// The same with working memory. No more `scratch` is made than is in use at one time.
pub(crate) fn map_range_with<S: Send, U: Send>(
    count: usize,
    scratch: impl Fn() -> S + Sync,
    map: impl Fn(&mut S, usize) -> U + Sync,
) -> Vec<U> {
    let size = count.div_ceil(PARTS_A_THREAD * rayon::current_num_threads()).max(1);
    let spares = Spares::default();
    let parts: Vec<Mutex<Vec<U>>> = (0..count.div_ceil(size)).map(|_| Mutex::default()).collect();
    each(parts.len(), &|part| {
        let mut results = parts[part].lock().unwrap_or_else(PoisonError::into_inner);
        spares.lend(&scratch, |mine| {
            for at in part * size..count.min((part + 1) * size) {
                results.push(map(mine, at));
            }
        });
    });
    let mut all = Vec::with_capacity(count);
    for part in parts {
        all.append(&mut part.into_inner().unwrap_or_else(PoisonError::into_inner));
    }
    all
}

/// Working memory that no thread is using.
pub(crate) struct Spares<S>(Mutex<Vec<S>>);

impl<S> Spares<S> {
    /// Lends `work` a spare, or else one that it has to `make`.
    pub fn lend<T>(&self, make: impl FnOnce() -> S, work: impl FnOnce(&mut S) -> T) -> T {
        let spares = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let spare = spares().pop();
        let mut lent = spare.unwrap_or_else(make);
        let result = work(&mut lent);
        spares().push(lent);
        result
    }
}

impl<S> Default for Spares<S> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<S> std::fmt::Debug for Spares<S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Spares")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Error;

    #[test]
    fn results_keep_their_order_and_the_first_error_is_the_one_reported() {
        let items: Vec<u32> = (0..10_000).collect();
        let check = |&item: &u32| if item % 700 == 699 { Err(Error::setting(item.to_string())) } else { Ok(item) };
        rayon::ThreadPoolBuilder::new().num_threads(7).build().unwrap().install(|| {
            assert_eq!(map(&items, |&item| item), items);
            assert_eq!(try_map(&items, check).unwrap_err().to_string(), "699");
        });
    }
}
