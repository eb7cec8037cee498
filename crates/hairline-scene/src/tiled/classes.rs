//! The default properties of classes, which a map leaves to its project.

use std::collections::BTreeMap;
use std::path::Path;

use super::element::Element;
use super::properties::Description;
use crate::error::{Error, Result};
use crate::files::{Files, resolve};
use crate::label::Label;
use crate::limits::{Budget, NESTING};

#[derive(Default)]
pub(super) struct Classes(BTreeMap<String, Vec<Class>>);

/// Several classes can have one name, if they are for different uses.
struct Class {
    /// Tiled's words for what can have it. With no list, anything can.
    uses: Option<Vec<String>>,
    defaults: Description,
}

/// What has a class.
#[derive(Clone, Copy)]
pub(super) enum Owner {
    Layer,
    Object,
    Property,
    Tile,
    Tileset,
}

impl Class {
    fn is_for(&self, owner: Owner) -> bool {
        let word = match owner {
            Owner::Layer => "layer",
            Owner::Object => "object",
            Owner::Property => "property",
            Owner::Tile => "tile",
            Owner::Tileset => "tileset",
        };
        match &self.uses {
            Some(uses) => uses.iter().any(|known| known == word),
            None => true,
        }
    }
}

impl Classes {
    /// Reads a `.tiled-project`, or the object types that Tiled kept apart
    /// before 1.9.
    pub fn read(path: &Path, files: &mut Files, budget: &mut Budget) -> Result<Self> {
        let mut classes = Self::default();
        let text = files.text(path)?;
        let read = Element::parse(&text, |root| match root {
            Element::Json(project) if project.is_object() => {
                let object_types = project.text_of("objectTypesFile");
                if !object_types.is_empty() {
                    let types_path = resolve(path, &object_types);
                    let text = files.referred(&types_path, "object types", path)?;
                    let read = Element::parse(&text, |root| classes.add_object_types(root, budget));
                    read.map_err(|error| error.in_file(&types_path))?;
                }
                classes.add_project(root, budget)
            }
            _ => classes.add_object_types(root, budget),
        });
        read.map_err(|error| error.in_file(path))?;
        Ok(classes)
    }

    fn add_project(&mut self, root: Element, budget: &mut Budget) -> Result<()> {
        if root
            .child("propertyTypes")
            .or(root.child("folders"))
            .is_none()
        {
            return Err(root.error("this is not a Tiled project"));
        }
        for class in root.children(&[], "propertyTypes")? {
            // An enum has no members.
            self.add(class, class.child("members"), budget)?;
        }
        Ok(())
    }

    fn add_object_types(&mut self, root: Element, budget: &mut Budget) -> Result<()> {
        match root {
            Element::Json(list) => {
                for class in list.items()?.map(Element::Json) {
                    // Types that are exported from a project have members.
                    let members = class.child("properties").or(class.child("members"));
                    self.add(class, members, budget)?;
                }
            }
            Element::Xml(_) if root.kind() == "objecttypes" => {
                for class in root.children(&["objecttype"], "")? {
                    self.add(class, Some(class), budget)?;
                }
            }
            Element::Xml(_) => return Err(root.error("this is not a Tiled project")),
        }
        Ok(())
    }

    fn add(&mut self, class: Element, members: Option<Element>, budget: &mut Budget) -> Result<()> {
        let (Some(name), Some(members)) = (class.text("name"), members) else {
            return Ok(());
        };
        let uses = match class {
            Element::Json(node) => {
                node.optional("useAs", |list| list.list(|word| Ok(word.as_text())))?
            }
            Element::Xml(_) => None,
        };
        let mut defaults = Description::default();
        defaults.add_properties(members, budget)?;
        self.0
            .entry(name)
            .or_default()
            .push(Class { uses, defaults });
        Ok(())
    }

    /// A later class wins, so a project's does over an old object type.
    fn defaults(&self, name: &str, owner: Owner) -> Option<&Description> {
        let class = self
            .0
            .get(name)?
            .iter()
            .rfind(|class| class.is_for(owner))?;
        Some(&class.defaults)
    }

    /// The label, with a default for each property that it does not give
    /// itself.
    pub fn complete(
        &self,
        description: &Description,
        owner: Owner,
        budget: &mut Budget,
    ) -> Result<Label> {
        let mut whole = Description::default();
        if let Some(defaults) = self.defaults(&description.label.class, owner) {
            defaults.spend(budget)?;
            whole = defaults.clone();
        }
        whole.overlay(description);
        let mut completion = Completion {
            classes: self,
            label: std::mem::take(&mut whole.label),
            budget,
        };
        completion.add_members("", &whole, 0)?;
        Ok(completion.label)
    }
}

/// A label whose class properties are being given their defaults. The first
/// value that a member gets is the one that stays.
struct Completion<'a> {
    classes: &'a Classes,
    label: Label,
    budget: &'a mut Budget,
}

impl Completion<'_> {
    /// Adds the defaults within the properties whose values are classes.
    fn add_members(&mut self, prefix: &str, owner: &Description, depth: usize) -> Result<()> {
        for (member, class) in &owner.property_classes {
            let prefix = format!("{prefix}{member}.");
            self.budget.spend_property(&prefix, class)?;
            self.add_defaults(&prefix, class, depth + 1)?;
        }
        Ok(())
    }

    fn add_defaults(&mut self, prefix: &str, class: &str, depth: usize) -> Result<()> {
        let Some(defaults) = self.classes.defaults(class, Owner::Property) else {
            return Ok(());
        };
        if depth > NESTING.most {
            return Err(Error::new(format!(
                "the class {class:?} is a member of itself"
            )));
        }
        for (member, value) in &defaults.label.properties {
            let name = format!("{prefix}{member}");
            self.budget.spend_property(&name, value)?;
            self.label
                .properties
                .entry(name)
                .or_insert_with(|| value.clone());
        }
        self.add_members(prefix, defaults, depth)
    }
}
