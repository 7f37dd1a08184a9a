//! Saving a network as JSON, and loading it again.

use super::self_taught::{COLUMNS, INPUTS};
use super::{Brain, Network};
use crate::storage::{self, Format};
use crate::{Error, words};
use std::path::Path;

const FORMAT: Format = Format { name: "matchbox-lab network", version: 1, most_megabytes: 64 };

impl Network {
    /// Writes the network to a file. It replaces an earlier network of the same shape that has
    /// learnt no more than this one, and no other file.
    ///
    /// ```
    /// # use labcore::prelude::*;
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("network.json");
    /// let network = Network::new(18, 64, 9, 1);
    /// network.save(&path)?;
    /// assert_eq!(Network::load(&path)?, network);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        storage::run_save(|| self.write_file(path.as_ref()))
    }

    /// Returns a sentence that says what was saved.
    fn write_file(&self, path: &Path) -> Result<String, String> {
        let file = path.display();
        if !self.is_sound() {
            return Err(format!(
                "{file} was not saved, as some weights have grown beyond all numbers. Train a new \
                 network at a lower rate."
            ));
        }
        let old = FORMAT.read(path).and_then(|old| old.parse::<Network>());
        if old.is_ok_and(|old| old.shape() != self.shape() || old.steps > self.steps) {
            return Err(format!(
                "{file} holds a network that has learnt more than this one, or has another shape, \
                 so it was left alone. To keep both, choose another name."
            ));
        }
        FORMAT.set_aside_if_damaged(path);
        FORMAT.write(path, self)?;
        let examples = words::count(self.steps, "example");
        Ok(format!("Saved a network that has learnt from {examples} to {file}."))
    }

    /// Reads a network that [`Network::save`] wrote. Every weight is exactly as it was.
    pub fn load(path: impl AsRef<Path>) -> Result<Network, Error> {
        let file = FORMAT.read_as_at_first(path.as_ref()).map_err(Error::new)?;
        match file.parse::<Network>().map_err(Error::new)? {
            network if network.is_sound() => Ok(network),
            _ => Err(Error::new(file.damaged("its weights do not make a network"))),
        }
    }

    /// How many inputs, hidden neurons and outputs it has.
    fn shape(&self) -> [usize; 3] {
        [self.into_hidden.len(), self.hidden_biases.len(), self.from_hidden.len()]
    }

    fn is_sound(&self) -> bool {
        let [inputs, hidden, outputs] = self.shape();
        let rows = || self.into_hidden.iter().chain(&self.from_hidden);
        let mut weights = rows().chain([&self.hidden_biases, &self.output_biases]).flatten();
        inputs.min(hidden) > 0
            && outputs > 1
            && self.output_biases.len() == outputs
            && rows().all(|row| row.len() == hidden)
            // With any larger, a sum might overflow.
            && weights.all(|weight| weight.abs() < 1e9)
    }
}

impl Brain {
    /// Writes its network to a file, as [`Network::save`] does.
    ///
    /// ```
    /// # use labcore::prelude::*;
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("network.json");
    /// Brain::new(1).save(&path)?;
    /// assert_eq!(Brain::load(&path)?, Brain::new(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.network.save(path)
    }

    /// Reads what [`Brain::save`] wrote.
    pub fn load(path: impl AsRef<Path>) -> Result<Brain, Error> {
        let network = Network::load(&path)?;
        let [inputs, _, outputs] = network.shape();
        if (inputs, outputs) != (INPUTS, COLUMNS + 1) {
            return Err(Error::new(format!(
                "{} holds a network that is not for Connect Four. Load it with `Network::load`.",
                path.as_ref().display()
            )));
        }
        Ok(Brain { network: network.into() })
    }
}
