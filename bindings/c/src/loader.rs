//! Loading levels
//!
//! A loader reads a Tiled map or world, an LDtk project, or scene JSON. A selector is text such as
//! "layer=Ground", "class=coin" or "property=solid and not name=gate". With no solid selector, the
//! usual names and properties are solid. Of several roles for one thing, the one that is later
//! here wins.

use std::collections::BTreeMap;
use std::ffi::c_char;
use std::io;
use std::mem::{self, MaybeUninit};
use std::path::Path;

use hairline::Layers;
use hairline_scene::{Loader, Selector};

use crate::body::HlLayers;
use crate::failure::{Failure, Outcome, guard};
use crate::grid::HlFacing;
use crate::handle::{Kind, Opaque, Table};
use crate::pointers::{Choice, answer, slice, text};
use crate::scene::{HlScene, register};
use crate::status::HlStatus;

/// A choice of what collides in a level. Free it with hl_loader_free().
pub struct HlLoader;

static LOADERS: Table<HlLoader, Loader> = Table::new();

impl Opaque for HlLoader {
    const KIND: Kind = Kind::Loader;
}

/// A file that is in memory.
#[repr(C)]
#[derive(Debug)]
pub struct HlFile {
    pub path: *const c_char,
    pub bytes: *const u8,
    pub size: usize,
}

/// Applies one of the builder's methods, once its argument is known to be good.
unsafe fn apply(loader: *mut HlLoader, method: impl FnOnce(Loader) -> Loader) -> Outcome<()> {
    let loader = LOADERS.get_mut(loader)?;
    *loader = method(mem::take(loader));
    Ok(())
}

unsafe fn parse(selector: *const c_char) -> Outcome<Selector> {
    let text = text("the selector", selector)?;
    let refusal = |error| Failure::new(HlStatus::HlErrorLoad, format_args!("{text:?}: {error}"));
    text.parse().map_err(refusal)
}

unsafe fn choose(
    loader: *mut HlLoader,
    selector: *const c_char,
    method: impl FnOnce(Loader, Selector) -> Loader,
) -> HlStatus {
    guard(|| {
        let selector = parse(selector)?;
        apply(loader, |loader| method(loader, selector))
    })
}

/// A loader that follows the usual conventions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_loader_new(loader: *mut *mut HlLoader) -> HlStatus {
    answer(loader, || LOADERS.insert(Loader::new()))
}

/// Frees a loader. Its scenes are not affected.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_loader_free(loader: *mut HlLoader) -> HlStatus {
    guard(|| LOADERS.free(loader))
}

/// Takes what matches as the area that can be walked in. All around it becomes one solid body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_loader_add_walkable(
    loader: *mut HlLoader,
    selector: *const c_char,
) -> HlStatus {
    choose(loader, selector, Loader::walkable)
}

/// Takes what matches as solid, in place of the conventions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_loader_add_solid(
    loader: *mut HlLoader,
    selector: *const c_char,
) -> HlStatus {
    choose(loader, selector, Loader::solid)
}

/// Takes what matches as solid from above only.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_loader_add_one_way(
    loader: *mut HlLoader,
    selector: *const c_char,
) -> HlStatus {
    choose(loader, selector, Loader::one_way)
}

/// Takes what matches as solid from one side only, which cannot be HL_FACING_NONE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_loader_add_one_way_facing(
    loader: *mut HlLoader,
    selector: *const c_char,
    side: MaybeUninit<HlFacing>,
) -> HlStatus {
    guard(|| {
        let selector = parse(selector)?;
        let no_side = || Failure::argument("a one-way side cannot be HL_FACING_NONE");
        let side = HlFacing::read(side)?.ok_or_else(no_side)?;
        apply(loader, |loader| loader.one_way_facing(selector, side))
    })
}

/// Takes what matches as sensors, one to each object or tile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_loader_add_sensor(
    loader: *mut HlLoader,
    selector: *const c_char,
) -> HlStatus {
    choose(loader, selector, Loader::sensor)
}

/// The same, but joins neighbouring tiles into one body, such as a whole ladder.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_loader_add_joined_sensor(
    loader: *mut HlLoader,
    selector: *const c_char,
) -> HlStatus {
    choose(loader, selector, Loader::joined_sensor)
}

/// Takes what matches as movable bodies, such as crates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_loader_add_movable(
    loader: *mut HlLoader,
    selector: *const c_char,
) -> HlStatus {
    choose(loader, selector, Loader::movable)
}

/// Takes what matches as kinematic bodies, such as lifts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_loader_add_kinematic(
    loader: *mut HlLoader,
    selector: *const c_char,
) -> HlStatus {
    choose(loader, selector, Loader::kinematic)
}

/// Gives a tag to each body that matches. A grid matches if any of its tiles does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_loader_add_tag(
    loader: *mut HlLoader,
    selector: *const c_char,
    tag: u64,
) -> HlStatus {
    choose(loader, selector, |loader, selector| {
        loader.with_tag(selector, tag)
    })
}

/// Puts each body that matches on these layers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_loader_add_layers(
    loader: *mut HlLoader,
    selector: *const c_char,
    layers: HlLayers,
) -> HlStatus {
    choose(loader, selector, |loader, selector| {
        loader.with_layers(selector, Layers::from_bits(layers))
    })
}

/// Gives the label of each tile the properties "tile", with its number, and "tileset".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_loader_enable_tile_numbers(loader: *mut HlLoader) -> HlStatus {
    guard(|| apply(loader, Loader::with_tile_numbers))
}

/// Reads only this level or world of an LDtk project, or this map of a Tiled world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_loader_set_level(
    loader: *mut HlLoader,
    name: *const c_char,
) -> HlStatus {
    guard(|| {
        let name = text("the name", name)?;
        apply(loader, |loader| loader.level(name))
    })
}

/// Reads only the levels of an LDtk project that have this worldDepth.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_loader_set_world_depth(loader: *mut HlLoader, depth: i32) -> HlStatus {
    guard(|| apply(loader, |loader| loader.world_depth(depth)))
}

/// Takes the defaults of Tiled's classes from a .tiled-project.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_loader_set_project(
    loader: *mut HlLoader,
    path: *const c_char,
) -> HlStatus {
    guard(|| {
        let path = text("the path", path)?;
        apply(loader, |loader| loader.project(path))
    })
}

/// Reads a file, and those that it refers to, from the disk. No image is opened.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_loader_load(
    loader: *const HlLoader,
    path: *const c_char,
    scene: *mut *mut HlScene,
) -> HlStatus {
    answer(scene, || {
        register(LOADERS.get(loader)?.load(text("the path", path)?)?)
    })
}

/// Reads a file that refers to no others.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_loader_load_bytes(
    loader: *const HlLoader,
    bytes: *const u8,
    count: usize,
    scene: *mut *mut HlScene,
) -> HlStatus {
    answer(scene, || {
        let bytes = slice("the bytes", bytes, count)?;
        register(LOADERS.get(loader)?.load_bytes(bytes)?)
    })
}

/// Reads `path`, and those that it refers to, from among `files`, as for a pack of assets. Their
/// paths start from one folder, and have no "..". A warning or the error names any that is missing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_loader_load_with(
    loader: *const HlLoader,
    path: *const c_char,
    files: *const HlFile,
    count: usize,
    scene: *mut *mut HlScene,
) -> HlStatus {
    answer(scene, || {
        let loader = LOADERS.get(loader)?;
        let mut contents = BTreeMap::new();
        for file in slice("the files", files, count)? {
            let path = Path::new(text("a file's path", file.path)?);
            contents.insert(path, slice("a file's bytes", file.bytes, file.size)?);
        }
        let read = |path: &Path| match contents.get(path) {
            Some(bytes) => Ok(bytes.to_vec()),
            None => Err(io::Error::new(
                io::ErrorKind::NotFound,
                "it is not among the files",
            )),
        };
        register(loader.load_with(text("the path", path)?, read)?)
    })
}
