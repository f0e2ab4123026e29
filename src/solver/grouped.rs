//! `Grouped` holds many short lists in one block, so that making them takes two allocations.

/// A list of items for each key from 0 on.
pub(super) struct Grouped<T> {
    /// A key's items are `items[starts[key]..starts[key + 1]]`.
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy + Default> Grouped<T> {
    /// `entries` gives each item with its key, and is gone through twice.
    pub fn new(keys: usize, entries: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        // A counting sort: count, add up, and fill each range from its end.
        let mut starts = vec![0; keys + 1];
        entries.clone().for_each(|(key, _)| starts[key] += 1);

        let mut total = 0;
        for count in &mut starts {
            total += *count;
            *count = total;
        }

        let mut items = vec![T::default(); total as usize];
        entries.for_each(|(key, item)| {
            starts[key] -= 1;
            items[starts[key] as usize] = item;
        });
        Self { starts, items }
    }

    pub fn keys(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline(always)]
    pub fn of(&self, key: usize) -> &[T] {
        &self.items[self.starts[key] as usize..self.starts[key + 1] as usize]
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.starts[..]) + size_of_val(&self.items[..])
    }
}
