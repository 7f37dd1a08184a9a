//! Seeded input for the property tests.

use quickcheck::{Arbitrary, Gen};
use serde_json::{Value, json};

pub struct Noise(Gen);

/// The same `count` sources of input on every run.
pub fn cases(count: u64) -> impl Iterator<Item = Noise> {
    (0..count).map(|seed| Noise(Gen::from_size_and_seed(30, seed)))
}

impl Noise {
    pub fn any<T: Arbitrary>(&mut self) -> T {
        T::arbitrary(&mut self.0)
    }

    pub fn below(&mut self, limit: usize) -> usize {
        *self.pick(&(0..limit).collect::<Vec<_>>())
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        self.0.choose(choices).expect("there is something to choose from")
    }

    /// The text after a few slips: something typed, a stretch deleted, or a stretch pasted twice.
    pub fn mistype(&mut self, text: &str) -> String {
        let mut letters: Vec<char> = text.chars().collect();
        for _ in 0..=self.below(3) {
            let start = self.below(letters.len() + 1);
            let end = letters.len().min(start + self.below(20));
            let typed = ["(", "}", "\"", "'", "/*", "::", "é", "“", "\r", "\n:", "use ", "impl "];
            let new: Vec<char> = match self.below(4) {
                0 => self.pick(&typed).chars().collect(),
                1 => self.any::<String>().chars().collect(),
                2 => letters[start..end].repeat(2),
                _ => Vec::new(),
            };
            letters.splice(start..end, new);
        }
        letters.into_iter().collect()
    }

    /// Puts something else in the place of one value, at any depth.
    pub fn damage(&mut self, json: &mut Value) {
        let mut parts: Vec<&mut Value> = match json {
            Value::Array(items) => items.iter_mut().collect(),
            Value::Object(fields) => fields.values_mut().collect(),
            _ => Vec::new(),
        };
        if !parts.is_empty() && self.below(8) > 0 {
            let chosen = self.below(parts.len());
            return self.damage(parts[chosen]);
        }
        let (text, number) = (self.any::<String>(), self.any::<i64>());
        let others = [json!(null), json!(text), json!(number), json!([]), json!([1]), json!({})];
        *json = self.pick(&others).clone();
    }
}
