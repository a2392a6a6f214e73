//! The chosen functions with their sources, read into memory.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;

use super::units::{Unit, asks_for_processor};
use crate::config::{Entrypoint, Header, SupplementPlace};
use crate::files::{self, Files};
use crate::tree::Tree;
use crate::{headers, select};

pub const STARTUP_SOURCE: &str = "libc/startup/crt1.c";

pub struct Library {
    pub interface: Arc<Interface>,
    /// In the config's order, which is the order in which their compiles start.
    pub(super) units: Vec<Unit>,
    /// The same, with only the functions that the host code of offloading programs gets.
    pub(super) host_units: Vec<Unit>,
    /// The sources of crt1.o.
    pub(super) startup: Files,
    /// Whether a scan may read the whole aligned block that holds the end of a string.
    pub read_ahead: bool,
    pub(super) full_build: bool,
    /// A name for the choice of functions.
    pub(super) choice: String,
}

/// All that the headers are made from.
#[derive(Hash)]
pub struct Interface {
    pub headers: Vec<Header>,
    pub entrypoints: Vec<Entrypoint>,
    /// The headers of libc/include, which are not generated.
    pub by_hand: Files,
    /// The symbols that only a linked program has one of.
    pub linked_only_symbols: Vec<String>,
}

impl Library {
    /// `lists` name functions and headers. With none, the library is whole.
    pub fn read(tree: &Tree, lists: &[String], read_ahead: bool) -> Result<Self> {
        let Tree { config, sources, .. } = tree;
        let entrypoints = select::entrypoints(lists, config, sources)?;
        let interface = Interface {
            headers: config.headers.clone(),
            entrypoints: entrypoints.iter().copied().cloned().collect(),
            by_hand: sources.headers("libc/include")?,
            linked_only_symbols: config.linked_only_symbols.clone(),
        };
        let choice = if entrypoints.len() == config.entrypoints.len() {
            "all".to_owned()
        } else {
            files::short_checksum(interface.names().join(" ").as_bytes())
        };
        // A source is compiled once, in the component of the first function that it defines.
        let defined = entrypoints.iter().filter(|it| it.same_as.is_none());
        let first: HashMap<_, _> = defined.clone().rev().map(|it| (&it.source, *it)).collect();
        let (mut units, mut host_units) = (Vec::new(), Vec::new());
        for component in &config.components.all {
            let is_own = |it: &&Entrypoint| config.components.has(component, first[&it.source]);
            let mut own: Vec<_> = defined.clone().copied().filter(is_own).collect();
            if !own.is_empty() {
                units.push(Unit::read(component, &own, &entrypoints, sources)?);
            }
            own.retain(|entrypoint| entrypoint.on_host);
            if !own.is_empty() {
                host_units.push(Unit::read(component, &own, &entrypoints, sources)?);
            }
        }
        if interface.asks_for_processor() {
            units.iter_mut().for_each(|unit| unit.per_processor = true);
        }
        Ok(Self {
            interface: Arc::new(interface),
            units,
            host_units,
            startup: sources.files([STARTUP_SOURCE])?,
            read_ahead,
            full_build: config.full_build_off.is_none(),
            choice,
        })
    }

    /// A checksum of all that its images are compiled from, which is the same on every machine.
    pub fn digest(&self) -> Result<String> {
        let text = format!("{:?}", (self.interface.direct_headers()?, &self.units));
        Ok(files::checksum(text.as_bytes()))
    }
}

impl Interface {
    pub fn functions(&self) -> Vec<&Entrypoint> {
        self.entrypoints.iter().collect()
    }

    pub fn names(&self) -> Vec<String> {
        self.entrypoints.iter().map(|entrypoint| entrypoint.name.clone()).collect()
    }

    /// Whether the headers, which every source sees, tell one processor from another.
    fn asks_for_processor(&self) -> bool {
        let definitions = self.headers.iter().map(|it| &it.direct_contents);
        let definitions = definitions.flat_map(|it| it.types.iter().chain(&it.macros));
        let supplements = self.headers.iter().flat_map(|it| &it.supplements);
        let direct = supplements.filter(|it| it.place == SupplementPlace::Direct);
        (definitions.flat_map(|(_, definition)| definition.texts()).map(str::as_bytes))
            .chain(direct.filter_map(|it| self.by_hand.get(&it.file)).map(|it| &it[..]))
            .any(asks_for_processor)
    }

    /// The headers of direct programs and of the library's own sources.
    pub(super) fn direct_headers(&self) -> Result<Files> {
        headers::direct(&self.headers, &self.functions(), &self.by_hand)
    }
}
