//! Many short lists in one allocation, for reading a graph backwards.

pub(super) struct Grouped<T> {
    /// List n is at `starts[n]..starts[n + 1]`.
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy> Grouped<T> {
    /// Puts each item in the list whose number comes with it, keeping their order.
    pub(super) fn new(lists: usize, pairs: impl Iterator<Item = (usize, T)> + Clone) -> Grouped<T> {
        // The starts are one place late at first, and filling a list moves its own to its end.
        let mut starts = vec![0_u32; lists + 2];
        pairs.clone().for_each(|(list, _)| starts[list + 2] += 1);
        (1..starts.len()).for_each(|index| starts[index] += starts[index - 1]);
        let filler = pairs.clone().next();
        let mut items = filler.map_or(Vec::new(), |(_, item)| {
            vec![item; starts[lists + 1] as usize]
        });
        pairs.for_each(|(list, item)| {
            items[starts[list + 1] as usize] = item;
            starts[list + 1] += 1;
        });
        Grouped { starts, items }
    }

    pub(super) fn list(&self, list: usize) -> &[T] {
        &self.items[self.starts[list] as usize..self.starts[list + 1] as usize]
    }

    pub(super) fn total(&self) -> usize {
        self.items.len()
    }
}
