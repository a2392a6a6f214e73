//! Which files a package has, and the step that makes each.

use std::collections::BTreeMap;

use anyhow::Result;

use super::nvcc::{self, NvccRequest};
use super::{archives, cmake, inline, manifest, pkg_config, scripts, server, user_library};
use crate::config::{Matrix, RECIPES};
use crate::engine::{Built, Graph, Inputs, Step, StepId};
use crate::files;
use crate::headers::{self, Served};
use crate::library::{self, LibraryPlan, UserLibrary, UserPlan};
use crate::select::{self, Target};
use crate::tree::Tree;

/// The step that gives each image, by its label.
pub type Images = BTreeMap<String, StepId>;

pub struct Ingredients<'a> {
    pub targets: &'a [Target],
    pub libraries: &'a [UserLibrary],
    /// Has our image and each library's for each of `select::with_generic(targets)`.
    pub images: Images,
    pub nvcc: Option<NvccRequest>,
}

pub struct PackagePlan {
    /// Every file, by its path in the package.
    pub files: Inputs,
    /// Whether it has the library for the host code of offloading programs.
    pub has_host_library: bool,
    pub(super) inline_lists: Inputs,
    notes: Inputs,
}

/// The images that a package for `targets` is made from.
pub fn compile_images(
    graph: &mut Graph,
    plan: LibraryPlan,
    libraries: &[UserLibrary],
    targets: &[Target],
    matrix: &Matrix,
) -> Images {
    library::check_code(graph, plan, targets, matrix);
    let image = |target: &Target| (target.label(), plan.image(graph, target));
    let mut images: Images = select::with_generic(targets).iter().map(image).collect();
    for plan in libraries.iter().map(|library| UserPlan { base: plan, library }) {
        plan.check_code(graph, targets, matrix);
        let image = |target: &Target| (plan.library.label(target), plan.image(graph, target));
        images.extend(select::with_generic(targets).iter().map(image));
    }
    images
}

impl PackagePlan {
    pub fn new(
        graph: &mut Graph,
        plan: LibraryPlan,
        tree: &Tree,
        ingredients: &Ingredients,
    ) -> Result<Self> {
        let Ingredients { targets, libraries, images, nvcc } = ingredients;
        let image_of = |target: &Target| images[&target.label()];
        let license = files::bytes(include_bytes!("../../../LICENSE"));
        let mut files = Inputs::default().file("share/cgpu/LICENSE", license);
        for target in select::with_generic(targets) {
            library::check_symbols(graph, plan.library, &target, image_of(&target));
        }

        // For direct programs.
        let mut generic_images = Vec::new();
        for class in select::classes(targets) {
            let (folder, image) = (class.folder(), image_of(&Target::Any(class.clone())));
            files = files
                .output(&format!("include/{folder}"), plan.headers(graph))
                .output(&format!("lib/{folder}/crt1.o"), plan.startup(graph, &class))
                .and(archives::plain(graph, &format!("lib/{folder}/libc.a"), &[("libc", image)]));
            generic_images.push((class, image));
        }

        // For offloading programs.
        let gpus: Vec<_> = targets.iter().filter(|target| !target.is_host()).cloned().collect();
        let mut of_host = Vec::new();
        let [mut notes, mut inline_lists] = [(); 2].map(|()| Inputs::default());
        if !gpus.is_empty() {
            of_host.extend(plan.host_functions(graph).map(|object| ("functions", object)));
            if server::is_needed(&plan.library.interface) {
                let (object, header) = server::add_steps(graph, plan.toolchain, tree)?;
                of_host.push(("host", object));
                files = files.and(header);
            }
            let members: Vec<_> = gpus.iter().map(|gpu| (gpu, image_of(gpu))).collect();
            let inline = inline::add_steps(graph, plan, &generic_images);
            (notes, inline_lists) = (inline.notes, inline.lists);
            files = files
                .and(archives::fat(graph, "lib/libcgpu.a", &members))
                .and(scripts::add_steps(graph, &members))
                .and(inline.files)
                .output("", wrappers(graph, plan, &tree.config.matrix, &gpus, ingredients))
                .files(headers::for_nvrtc())
                .files(pkg_config::files(nvcc.is_some(), !of_host.is_empty()))
                .files(cmake::files(nvcc.is_some(), !of_host.is_empty()));
        }
        let has_host_library = !of_host.is_empty();
        if has_host_library {
            files = files.and(archives::plain(graph, "lib/libcgpu-host.a", &of_host));
        }
        if let Some(nvcc) = nvcc {
            let users = Vec::from_iter(libraries.iter().map(|it| images[&it.label(&nvcc.generic)]));
            files = files.and(nvcc::add_steps(graph, plan, nvcc, image_of(&nvcc.generic), &users)?);
        }
        for plan in libraries.iter().map(|library| UserPlan { base: plan, library }) {
            let image_of = |label: String| images[&label];
            files =
                files.and(user_library::add_steps(graph, plan, targets, nvcc.as_ref(), image_of)?);
        }

        let manifest = manifest::add_steps(graph, plan, libraries, targets, files.clone());
        let files = files.output(manifest::FILE, manifest);
        Ok(Self { files, has_host_library, inline_lists, notes })
    }

    /// What the user should know of the package, a line for each thing.
    pub fn notes(&self, built: &Built) -> Vec<String> {
        let text = Vec::from_iter(built.files(&self.notes).into_values()).concat();
        String::from_utf8_lossy(&text).lines().map(str::to_owned).collect()
    }
}

/// The headers of the linked recipes.
fn wrappers(
    graph: &mut Graph,
    plan: LibraryPlan,
    matrix: &Matrix,
    gpus: &[Target],
    ingredients: &Ingredients,
) -> StepId {
    let libraries = Vec::from_iter(ingredients.libraries.iter().map(|it| it.name.clone()));
    let served = (plan.toolchain.version(), gpus.to_vec(), ingredients.nvcc.is_some(), libraries);
    graph.add(Step::function(
        "wrappers",
        "the headers of the linked recipes",
        Inputs::default(),
        (plan.library.interface.clone(), matrix.clone(), served),
        |(interface, matrix, (clang, gpus, nvcc, libraries)), _| {
            let folder = &RECIPES.get("cgpu-openmp").include;
            let mut all = headers::wrappers(
                folder,
                &interface.headers,
                &interface.functions(),
                &interface.by_hand,
            )?;
            let served =
                Served { clang: *clang, targets: &Vec::from_iter(gpus), nvcc: *nvcc, libraries };
            all.extend([headers::guard(folder, matrix, &served)?]);
            Ok(all)
        },
    ))
}
