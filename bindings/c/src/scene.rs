//! Scenes
//!
//! A scene is what a level's file holds: bodies, and markers such as spawn points. It is in pixels,
//! with y down. Its texts belong to it, and are valid until it is freed.

use std::collections::BTreeSet;
use std::ffi::{CString, c_char};
use std::ptr;
use std::sync::{LazyLock, Mutex, PoisonError};

use hairline::Tile;
use hairline_scene::{Entry, Label, Marker, Scene};

use crate::body::{HlBody, HlBodyId};
use crate::failure::{Failure, Outcome, guard, without_nul};
use crate::grid::{HL_TILE_EMPTY, HlTile};
use crate::handle::{Kind, Opaque, Table};
use crate::list::{Buffer, HlCount};
use crate::math::{HlRect, HlVec2};
use crate::pointers::{answer, check_array, required, text, write_array};
use crate::shape::{HlShape, make_shape};
use crate::status::HlStatus;
use crate::world::{HlWorld, world_mut};

/// A scene, from a loader. Free it with hl_scene_free().
pub struct HlScene;

static SCENES: Table<HlScene, SceneEntry> = Table::new();

impl Opaque for HlScene {
    const KIND: Kind = Kind::Scene;
}

struct SceneEntry {
    scene: Scene,
    /// Each text that C has been given.
    texts: Mutex<BTreeSet<CString>>,
}

pub(crate) fn register(scene: Scene) -> Outcome<*mut HlScene> {
    SCENES.insert(SceneEntry {
        scene,
        texts: Mutex::default(),
    })
}

/// Where a label is in its scene. It is for the library to read.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct HlLabelSource {
    pub scene: *const HlScene,
    pub place: usize,
    pub tile: HlTile,
}

/// What an editor says about a thing. Whatever it does not say is "".
#[repr(C)]
#[derive(Debug)]
pub struct HlLabel {
    pub name: *const c_char,
    /// Tiled's class, an LDtk entity's identifier, or the name of an IntGrid value.
    pub class_name: *const c_char,
    /// Its layer, after its groups or its LDtk level: "Cave/Walls".
    pub layer: *const c_char,
    pub source: HlLabelSource,
    pub reserved: [u64; 2],
}

/// A custom property or field, as text. A list is JSON.
#[repr(C)]
#[derive(Debug)]
pub struct HlProperty {
    pub name: *const c_char,
    pub value: *const c_char,
}

/// A body of a scene, with its label.
#[repr(C)]
#[derive(Debug)]
pub struct HlEntry {
    pub label: HlLabel,
    pub body: HlBody,
    pub reserved: [u64; 2],
}

/// A point, or an object that was not chosen to collide.
#[repr(C)]
#[derive(Debug)]
pub struct HlMarker {
    pub found: bool,
    /// The point, or the middle of the object.
    pub position: HlVec2,
    /// The box around the object. A point's has no size.
    pub bounds: HlRect,
    pub label: HlLabel,
    pub reserved: [u64; 2],
}

/// A level of an LDtk project, or a map of a Tiled world.
#[repr(C)]
#[derive(Debug)]
pub struct HlLevel {
    /// The name by which hl_loader_set_level() reads it alone.
    pub name: *const c_char,
    pub bounds: HlRect,
    pub reserved: [u64; 2],
}

/// A warning: what is in doubt, or was repaired or left out.
#[repr(C)]
#[derive(Debug)]
pub struct HlDiagnostic {
    /// A name that a program can match, such as "several-sources".
    pub kind: *const c_char,
    /// The words, for people.
    pub message: *const c_char,
    pub reserved: [u64; 4],
}

/// The label of whatever has none.
static NO_LABEL: LazyLock<Label> = LazyLock::new(Label::default);

/// A live scene, with its handle.
#[derive(Clone, Copy)]
struct Reader {
    handle: *const HlScene,
    scene: &'static Scene,
    texts: &'static Mutex<BTreeSet<CString>>,
}

impl Reader {
    unsafe fn of(handle: *const HlScene) -> Outcome<Self> {
        let SceneEntry { scene, texts } = SCENES.get(handle)?;
        Ok(Self {
            handle,
            scene,
            texts,
        })
    }

    /// A copy that lasts as long as the scene.
    fn text(self, text: &str) -> *const c_char {
        let text = CString::new(without_nul(text)).unwrap_or_default();
        let mut texts = self.texts.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = texts.get(&text) {
            return known.as_ptr();
        }
        // The bytes stay where they are when their owner moves.
        let pointer = text.as_ptr();
        texts.insert(text);
        pointer
    }

    fn entry(self, index: usize) -> Outcome<&'static Entry> {
        let missing = || Failure::argument(format_args!("the scene has no entry {index}"));
        self.scene.entries.get(index).ok_or_else(missing)
    }

    /// Places count the entries and then the markers.
    fn label_at(self, place: usize, tile: HlTile) -> &'static Label {
        let label = match self.scene.entries.get(place) {
            Some(entry) if tile == HL_TILE_EMPTY => Some(&entry.label),
            Some(entry) => entry.tiles.get(&Tile::from_bits(tile)),
            None => {
                let marker = self.scene.markers.get(place - self.scene.entries.len());
                marker.map(|marker| &marker.label)
            }
        };
        label.unwrap_or(&NO_LABEL)
    }

    fn label(self, place: usize, tile: HlTile) -> HlLabel {
        let label = self.label_at(place, tile);
        HlLabel {
            name: self.text(&label.name),
            class_name: self.text(&label.class),
            layer: self.text(&label.layer),
            source: HlLabelSource {
                scene: self.handle,
                place,
                tile,
            },
            reserved: [0; _],
        }
    }

    fn no_label(self) -> HlLabel {
        self.label(usize::MAX, HL_TILE_EMPTY)
    }

    fn marker(self, index: usize, marker: &Marker) -> HlMarker {
        HlMarker {
            found: true,
            position: marker.position.into(),
            bounds: marker.bounds.into(),
            label: self.label(self.scene.entries.len() + index, HL_TILE_EMPTY),
            reserved: [0; _],
        }
    }
}

unsafe fn label_of(label: *const HlLabel) -> Outcome<(Reader, &'static Label)> {
    let source = required("the label", label)?.source;
    let reader = Reader::of(source.scene)?;
    Ok((reader, reader.label_at(source.place, source.tile)))
}

/// Frees a scene and its texts. Its bodies stay in the worlds that have them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_scene_free(scene: *mut HlScene) -> HlStatus {
    guard(|| SCENES.free(scene))
}

/// Adds the scene's bodies to a world, each moved by `offset`. `ids` gets one for each entry, in
/// order. It may be NULL with a capacity of 0. If it is too small, no body is added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_scene_insert_into(
    scene: *const HlScene,
    world: *mut HlWorld,
    offset: HlVec2,
    ids: *mut HlBodyId,
    capacity: usize,
) -> HlStatus {
    guard(|| {
        let scene = Reader::of(scene)?.scene;
        let world = world_mut(world)?;
        check_array("the ids", ids, capacity)?;
        let count = scene.entries.len();
        if !ids.is_null() && capacity < count {
            let message = format_args!("the buffer has room for {capacity} of {count} ids");
            return Err(Failure::argument(message));
        }
        let instance = scene.insert_into(world, offset)?;
        if !ids.is_null() {
            write_array(ids, instance.ids);
        }
        Ok(())
    })
}

/// The warnings. A mistyped selector, or a doubt about what is solid, shows up here.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_scene_warnings(
    scene: *const HlScene,
    warnings: *mut *const c_char,
    capacity: usize,
    count: *mut HlCount,
) -> HlStatus {
    Buffer::new(warnings, capacity, count).fill(|| {
        let reader = Reader::of(scene)?;
        Ok(reader
            .scene
            .warnings
            .iter()
            .map(move |warning| reader.text(warning)))
    })
}

/// The same warnings, each with a kind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_scene_diagnostics(
    scene: *const HlScene,
    diagnostics: *mut HlDiagnostic,
    capacity: usize,
    count: *mut HlCount,
) -> HlStatus {
    Buffer::new(diagnostics, capacity, count).fill(|| {
        let reader = Reader::of(scene)?;
        Ok(reader
            .scene
            .diagnostics
            .iter()
            .map(move |diagnostic| HlDiagnostic {
                kind: reader.text(&diagnostic.kind.to_string()),
                message: reader.text(&diagnostic.message),
                reserved: [0; _],
            }))
    })
}

/// What was taken as solid, one-way or a sensor, and why.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_scene_choices(
    scene: *const HlScene,
    choices: *mut *const c_char,
    capacity: usize,
    count: *mut HlCount,
) -> HlStatus {
    Buffer::new(choices, capacity, count).fill(|| {
        let reader = Reader::of(scene)?;
        Ok(reader
            .scene
            .choices
            .iter()
            .map(move |choice| reader.text(choice)))
    })
}

/// The bodies, in the file's order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_scene_entries(
    scene: *const HlScene,
    entries: *mut HlEntry,
    capacity: usize,
    count: *mut HlCount,
) -> HlStatus {
    Buffer::new(entries, capacity, count).fill(|| {
        let reader = Reader::of(scene)?;
        let entries = reader.scene.entries.iter().enumerate();
        Ok(entries.map(move |(index, entry)| HlEntry {
            label: reader.label(index, HL_TILE_EMPTY),
            body: HlBody::from(&entry.body),
            reserved: [0; _],
        }))
    })
}

/// The index of the first entry with this name or class, letter case aside, or -1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_scene_index_of(
    scene: *const HlScene,
    name: *const c_char,
    index: *mut isize,
) -> HlStatus {
    answer(index, || {
        let found = Reader::of(scene)?.scene.index_of(text("the name", name)?);
        Ok(found.map_or(-1, usize::cast_signed))
    })
}

/// The shape of an entry, for you to free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_scene_copy_shape(
    scene: *const HlScene,
    entry: usize,
    shape: *mut *mut HlShape,
) -> HlStatus {
    make_shape(shape, || {
        Ok(Reader::of(scene)?.entry(entry)?.body.shape().clone())
    })
}

/// The label of a tile in an entry that is a grid, as for telling ice from mud.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_scene_tile_label(
    scene: *const HlScene,
    entry: usize,
    tile: HlTile,
    label: *mut HlLabel,
) -> HlStatus {
    answer(label, || {
        let reader = Reader::of(scene)?;
        reader.entry(entry)?;
        match tile {
            HL_TILE_EMPTY => Ok(reader.no_label()),
            _ => Ok(reader.label(entry, tile)),
        }
    })
}

/// Every marker.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_scene_markers(
    scene: *const HlScene,
    markers: *mut HlMarker,
    capacity: usize,
    count: *mut HlCount,
) -> HlStatus {
    Buffer::new(markers, capacity, count).fill(|| {
        let reader = Reader::of(scene)?;
        let markers = reader.scene.markers.iter().enumerate();
        Ok(markers.map(move |(index, marker)| reader.marker(index, marker)))
    })
}

/// The first marker with this name or class, letter case aside. With none, its texts are "".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_scene_marker(
    scene: *const HlScene,
    name: *const c_char,
    marker: *mut HlMarker,
) -> HlStatus {
    answer(marker, || {
        let reader = Reader::of(scene)?;
        if let Some(found) = reader.scene.marker(text("the name", name)?)
            && let Some(index) = reader.scene.markers.element_offset(found)
        {
            return Ok(reader.marker(index, found));
        }
        Ok(HlMarker {
            found: false,
            position: HlVec2::default(),
            bounds: HlRect::default(),
            label: reader.no_label(),
            reserved: [0; _],
        })
    })
}

/// The levels of an LDtk project, or the maps of a Tiled world, that were read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_scene_levels(
    scene: *const HlScene,
    levels: *mut HlLevel,
    capacity: usize,
    count: *mut HlCount,
) -> HlStatus {
    Buffer::new(levels, capacity, count).fill(|| {
        let reader = Reader::of(scene)?;
        Ok(reader.scene.levels.iter().map(move |level| HlLevel {
            name: reader.text(&level.name),
            bounds: level.bounds.into(),
            reserved: [0; _],
        }))
    })
}

/// The box around every body and marker. With none, it is all zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_scene_bounds(scene: *const HlScene, bounds: *mut HlRect) -> HlStatus {
    answer(bounds, || {
        let found = Reader::of(scene)?.scene.bounds();
        Ok(found.map(HlRect::from).unwrap_or_default())
    })
}

/// The value of a label's property, or NULL if it has none of that name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_label_property(
    label: *const HlLabel,
    name: *const c_char,
    value: *mut *const c_char,
) -> HlStatus {
    answer(value, || {
        let (reader, label) = label_of(label)?;
        let found = label.properties.get(text("the name", name)?);
        Ok(found.map_or(ptr::null(), |value| reader.text(value)))
    })
}

/// All of a label's properties, in the order of their names.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_label_properties(
    label: *const HlLabel,
    properties: *mut HlProperty,
    capacity: usize,
    count: *mut HlCount,
) -> HlStatus {
    Buffer::new(properties, capacity, count).fill(|| {
        let (reader, label) = label_of(label)?;
        Ok(label
            .properties
            .iter()
            .map(move |(name, value)| HlProperty {
                name: reader.text(name),
                value: reader.text(value),
            }))
    })
}
