//! The declarations of the functions of `cgpu-inline` for Numba, which reads no headers.

use anyhow::Result;
use minijinja::context;
use minijinja::value::Serde;

use super::templates::render;
use super::view::{self, HeaderView, Programs};
use crate::config::{Entrypoint, Header};
use crate::files::{Bytes, Files};

/// Names that C allows a function, and that the module cannot have.
const TAKEN: &str = "False None True address and as assert async await class declare def del elif \
    except finally from global import in is lambda nonlocal not or pass raise try with yield";

pub fn numba_module(headers: &[Header], offered: &[&Entrypoint], by_hand: &Files) -> Result<Bytes> {
    let views = view::headers(Programs::Offloading, headers, offered, by_hand)?;
    let headers = Vec::from_iter(views.iter().map(HeaderView::value));
    let taken = Vec::from_iter(TAKEN.split(' '));
    render("numba.py.jinja", context! { headers, taken => Serde(taken) })
}
