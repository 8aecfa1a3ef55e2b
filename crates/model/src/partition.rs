//! Items gathered into classes by joining pairs.

pub struct Partition {
    parents: Vec<usize>,
}

impl Partition {
    pub fn new(items: usize) -> Self {
        Self { parents: (0..items).collect() }
    }

    /// The least item in the same class.
    pub fn root(&mut self, mut item: usize) -> usize {
        while self.parents[item] != item {
            self.parents[item] = self.parents[self.parents[item]];
            item = self.parents[item];
        }
        item
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let a = self.root(a);
        let b = self.root(b);
        self.parents[a.max(b)] = a.min(b);
    }

    pub fn join_all(&mut self, items: &[usize]) {
        for pair in items.windows(2) {
            self.join(pair[0], pair[1]);
        }
    }

    /// Each class ascending, in order of their least items.
    pub fn classes(&mut self) -> Vec<Vec<usize>> {
        let mut classes = vec![Vec::new(); self.parents.len()];
        for item in 0..classes.len() {
            classes[self.root(item)].push(item);
        }
        classes.retain(|class| !class.is_empty());
        classes
    }
}
