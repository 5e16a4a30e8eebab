//! Puts numbered things into groups, a pair at a time.

pub struct Groups {
    /// For each thing, an earlier one of its group, or itself if it is the first.
    earlier: Vec<usize>,
}

impl Groups {
    pub fn new(count: usize) -> Self {
        Self { earlier: (0..count).collect() }
    }

    pub fn first_with(&mut self, mut thing: usize) -> usize {
        while self.earlier[thing] != thing {
            self.earlier[thing] = self.earlier[self.earlier[thing]];
            thing = self.earlier[thing];
        }
        thing
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.first_with(a), self.first_with(b));
        self.earlier[a.max(b)] = a.min(b);
    }
}
