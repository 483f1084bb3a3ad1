//! Numbering rows of words in the order in which they are first seen.

/// A set of rows, laid end to end.
#[derive(Clone, Debug)]
pub struct Rows<T> {
    words: Vec<T>,
    /// Where each row starts, and then where the last one ends.
    starts: Vec<u32>,
    /// A table with linear probing. A slot has a row's hash above its number plus 1, or else 0.
    slots: Vec<u64>,
}

impl<T> Default for Rows<T> {
    fn default() -> Self {
        Self { words: Vec::new(), starts: vec![0], slots: vec![0; 16] }
    }
}

impl<T: Copy + Eq + Into<u64>> Rows<T> {
    #[inline(always)]
    pub fn hash(row: &[T]) -> u32 {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let step = |hash: u64, &word: &T| (hash.rotate_left(26) ^ word.into()).wrapping_mul(ODD);
        let hash = row.iter().fold(row.len() as u64, step);
        ((hash ^ hash >> 32).wrapping_mul(ODD) >> 32) as u32
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn clear(&mut self) {
        self.words.clear();
        self.starts.truncate(1);
        self.slots.fill(0);
    }

    pub fn iter(&self) -> impl Iterator<Item = &[T]> + Clone {
        (0..self.len() as u32).map(|number| self.get(number))
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.words[..]) + size_of_val(&self.starts[..]) + size_of_val(&self.slots[..])
    }

    #[inline(always)]
    pub fn get(&self, number: u32) -> &[T] {
        &self.words[self.starts[number as usize] as usize..self.starts[number as usize + 1] as usize]
    }

    #[inline(always)]
    pub fn find(&self, row: &[T]) -> Option<u32> {
        self.probe(row, Self::hash(row)).ok()
    }

    /// The row's number, which is the old length if it is new.
    #[inline(always)]
    pub fn add(&mut self, row: &[T]) -> u32 {
        self.add_hashed(row, Self::hash(row))
    }

    #[inline(always)]
    pub fn add_hashed(&mut self, row: &[T], hash: u32) -> u32 {
        self.probe(row, hash).unwrap_or_else(|slot| self.insert(row, hash, slot))
    }

    /// Reads the slots of these hashes all at once, so that adding their rows need not wait for each in turn.
    #[inline]
    pub fn warm_up(&self, hashes: impl Iterator<Item = u32>) {
        let mask = self.slots.len() - 1;
        std::hint::black_box(hashes.fold(0, |all, hash| all ^ self.slots[hash as usize & mask]));
    }

    /// The row's number, or else the free slot where it belongs.
    #[inline(always)]
    fn probe(&self, row: &[T], hash: u32) -> Result<u32, usize> {
        let mask = self.slots.len() - 1;
        let mut place = hash as usize & mask;
        loop {
            match self.slots[place] {
                0 => return Err(place),
                slot if (slot >> 32) as u32 == hash && self.is_row(slot as u32 - 1, row) => return Ok(slot as u32 - 1),
                _ => place = (place + 1) & mask,
            }
        }
    }

    /// Rows are too short to be worth a call of `memcmp`.
    #[inline(always)]
    fn is_row(&self, number: u32, row: &[T]) -> bool {
        let own = self.get(number);
        own.len() == row.len() && own.iter().zip(row).all(|(a, b)| a == b)
    }

    fn insert(&mut self, row: &[T], hash: u32, slot: usize) -> u32 {
        let number = self.len() as u32;
        self.words.extend_from_slice(row);
        self.starts.push(self.words.len() as u32);
        self.slots[slot] = u64::from(hash) << 32 | u64::from(number + 1);
        if 3 * self.len() > 2 * self.slots.len() {
            self.grow();
        }
        number
    }

    fn grow(&mut self) {
        let mut slots = vec![0; 2 * self.slots.len()];
        let mask = slots.len() - 1;
        for &slot in self.slots.iter().filter(|&&slot| slot != 0) {
            let mut place = (slot >> 32) as usize & mask;
            while slots[place] != 0 {
                place = (place + 1) & mask;
            }
            slots[place] = slot;
        }
        self.slots = slots;
    }
}
