//! The headers of `cgpu-inline`. Like the other wrappers they stand before the system's, but they
//! define the functions too, by calls into the translated library.

use anyhow::Result;
use minijinja::context;

use super::carried;
use super::templates::render;
use super::view::{self, Programs};
use crate::config::{Entrypoint, Header, Vendor};
use crate::files::{self, Bytes, Files};

/// The headers of a tree's libc/include that serve this recipe too.
const BY_HAND: [&str; 5] = [
    "cgpu-support/div.h",
    "cgpu-support/language.h",
    "cgpu-support/nvcc.h",
    "ext/string_conversions.h",
    "features.h",
];

/// The headers that define the operations of a vendor's translation.
pub fn operations(vendor: Vendor) -> [&'static str; 3] {
    ["operations", "reals", &format!("{}_operations", stem(vendor))]
        .map(|name| carried::text(&format!("cgpu-inline/{name}.h")))
}

fn stem(vendor: Vendor) -> &'static str {
    match vendor {
        Vendor::Amd => "amd",
        Vendor::Nvidia => "nvidia",
    }
}

/// Where the header with a vendor's translation goes, within the recipe's folder. The functions
/// that are `on_host` have their own.
pub fn inline_code_path(vendor: Vendor, on_host: bool) -> String {
    format!("cgpu-inline/{}_{}code.h", stem(vendor), if on_host { "portable_" } else { "" })
}

/// That header. Without `code`, it stops the compile and says how to get some.
pub fn inline_code(vendor: Vendor, on_host: bool, code: Option<&str>) -> Result<Bytes> {
    let values =
        context! { name => inline_code_path(vendor, on_host), vendor => stem(vendor), code };
    render("inline/code.h.jinja", values)
}

/// The headers of the `offered` functions under `folder`, without the code of the `vendors` yet.
pub fn inline(
    folder: &str,
    headers: &[Header],
    offered: &[&Entrypoint],
    vendors: &[Vendor],
    by_hand: &Files,
) -> Result<Files> {
    let copy = |name: &&str| Some(((*name).to_owned(), by_hand.get(*name)?.clone()));
    let mut all = Files::new();
    for vendor in [Vendor::Amd, Vendor::Nvidia] {
        for on_host in [false, true] {
            all.insert(inline_code_path(vendor, on_host), inline_code(vendor, on_host, None)?);
        }
    }
    // The host can run either vendor's translation.
    let of_host =
        vendors.first().map(|it| format!("#include \"../{}\"\n", inline_code_path(*it, true)));
    all.extend(of_host.map(|it| ("cgpu-inline/host_portable_code.h".to_owned(), files::bytes(it))));
    for view in view::headers(Programs::Offloading, headers, offered, by_hand)? {
        let header = view.value();
        all.extend(view.supplements.after.iter().chain(&view.supplements.inline).filter_map(copy));
        if view.on_host {
            all.insert(
                view.name.to_owned(),
                render("inline/on_host.h.jinja", context! { header })?,
            );
            continue;
        }
        for (name, is_cplusplus) in view.wrapper_names() {
            let values = context! { header => header.clone(), name, is_cplusplus };
            all.insert(name.to_owned(), render("inline/wrapper.h.jinja", values)?);
        }
        for (kind, template) in [("device", "inline/device.h.jinja"), ("nvrtc", "nvrtc.h.jinja")] {
            let text = render(template, context! { header => header.clone(), is_linked => false })?;
            all.insert(format!("cgpu-inline/{kind}/{}", view.name), text);
        }
    }
    all.extend(carried::files(carried::is_of_inline_recipe));
    let guard = all.remove("cgpu-inline/guard.h");
    all.extend(guard.map(|text| ("cgpu-support/guard.h".to_owned(), text)));
    all.extend(BY_HAND.iter().filter_map(copy));
    Ok(all.into_iter().map(|(name, text)| (format!("{folder}/{name}"), text)).collect())
}
