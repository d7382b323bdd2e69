//! The map of a whole adventure.

use std::sync::Arc;

use super::World;
use super::{About, Language, Voice};
use crate::check::reachable_rooms;
use crate::draw::map::Atlas;
use crate::world::{Adventure, Content};

/// Every room and exit of an adventure, as `engine map` draws them. The drawings may change between
/// releases.
///
/// ```
/// let world = textovka::World::bundled("pyramid")?;
/// let mut map = world.map().expect("the pyramid is an adventure");
/// assert!(map.svg().contains("</svg>") && map.dot().starts_with("digraph"));
///
/// assert!(map.set_language("cs"));
/// assert!(map.text().contains("Hlavní podlaží"));
/// # Ok::<(), textovka::LoadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Map {
    about: Arc<About>,
    adventure: Arc<Adventure>,
    language: Language,
}

impl World {
    /// The map, in the world's first language. `None` if the world is a board game.
    pub fn map(&self) -> Option<Map> {
        let Content::Adventure(adventure) = &self.content else {
            return None;
        };
        Some(Map {
            about: Arc::clone(&self.about),
            adventure: Arc::clone(adventure),
            language: self.about.languages[0],
        })
    }
}

impl Map {
    /// Changes the language. Returns `false` if neither the world nor the engine has it.
    pub fn set_language(&mut self, code: &str) -> bool {
        let language = Language::parse(code).and_then(|wanted| self.about.spoken(wanted));
        language
            .inspect(|&language| self.language = language)
            .is_some()
    }

    /// Lines of at most 80 columns.
    pub fn text(&self) -> String {
        self.atlas().text()
    }

    /// A picture with a legend.
    pub fn svg(&self) -> String {
        self.atlas().svg()
    }

    /// A graph for Graphviz.
    pub fn dot(&self) -> String {
        self.atlas().dot()
    }

    pub(crate) fn atlas(&self) -> Atlas<'_> {
        let voice = Voice::new(&self.about, self.language);
        Atlas::of(&self.adventure, &reachable_rooms(&self.adventure), voice)
    }
}
