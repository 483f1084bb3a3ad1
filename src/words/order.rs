//! Sorting the short lists that people are shown.
//!
//! The standard sort is compiled anew for each closure, and it is large. These lists all share one copy.

use std::cmp::Ordering;

/// A stable sort.
pub fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let mut origins = sorted_places(items.len(), &|a, b| compare(&items[a], &items[b]));
    // The item at `start` is swapped along its cycle. A place that is settled becomes its own origin.
    for start in 0..origins.len() {
        let mut place = start;
        while origins[place] != start {
            let origin = std::mem::replace(&mut origins[place], place);
            items.swap(place, origin);
            place = origin;
        }
        origins[place] = place;
    }
}

pub fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(items, |a, b| key(a).cmp(&key(b)));
}

fn sorted_places(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut places: Vec<usize> = (0..count).collect();
    places.sort_by(|&a, &b| compare(a, b));
    places
}

#[cfg(test)]
proptest::proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn it_sorts_as_the_standard_sort_does(items in proptest::collection::vec(0..100_u8, 0..50)) {
        let (mut ours, mut standard) = (items.clone(), items);
        sort_by_key(&mut ours, |item| item / 10);
        standard.sort_by_key(|item| item / 10);
        proptest::prop_assert_eq!(ours, standard);
    }
}
