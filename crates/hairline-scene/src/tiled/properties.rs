//! The name, class and custom properties of anything in Tiled.

use std::collections::BTreeMap;

use serde::Serialize;

use super::element::Element;
use crate::error::{Error, Result};
use crate::json::Node;
use crate::label::Label;
use crate::limits::Budget;

/// A label as it is written, before [classes](super::classes) add their
/// defaults. The members of a class property come as "property.member", and a
/// list comes as JSON.
#[derive(Clone, Default)]
pub(super) struct Description {
    pub label: Label,
    /// The class of each property whose value is one.
    pub property_classes: BTreeMap<String, String>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Value {
    Text(String),
    List(Vec<Value>),
    Members(BTreeMap<String, Value>),
}

impl Description {
    /// For an object or a tile, whose `type` was spelt `class` in Tiled 1.9
    /// only.
    pub fn of_object(element: Element, budget: &mut Budget) -> Result<Self> {
        let mut description = Self::read(element, budget)?;
        if description.label.class.is_empty() {
            description.label.class = element.text("type").unwrap_or_default();
        }
        Ok(description)
    }

    /// For a layer or a tileset.
    pub fn read(element: Element, budget: &mut Budget) -> Result<Self> {
        let mut description = Self::default();
        description.label.name = element.text("name").unwrap_or_default();
        description.label.class = element.text("class").unwrap_or_default();
        if let Some(properties) = element.child("properties") {
            description.add_properties(properties, budget)?;
        }
        Ok(description)
    }

    /// Adds the `<property>` children of an element, or the items of a JSON
    /// list.
    pub fn add_properties(&mut self, properties: Element, budget: &mut Budget) -> Result<()> {
        let properties = match properties {
            // Before Tiled 1.2 they were an object.
            Element::Json(object) if object.is_object() => {
                for (name, value) in object.entries()? {
                    self.add(name.to_owned(), json_value(value)?, budget)?;
                }
                return Ok(());
            }
            Element::Json(list) => list.items()?.map(Element::Json).collect(),
            Element::Xml(_) => properties.children(&["property"], "")?,
        };
        for property in properties {
            let name = property.text("name").unwrap_or_default();
            // A project spells it in camel case.
            if let Some(class) = property
                .text("propertytype")
                .or(property.text("propertyType"))
                && property.is("type", "class")
            {
                self.property_classes.insert(name.clone(), class);
            }
            if let Some(value) = value_of(property)? {
                self.add(name, value, budget)?;
            }
        }
        Ok(())
    }

    fn add(&mut self, name: String, value: Value, budget: &mut Budget) -> Result<()> {
        let text = match value {
            Value::Text(text) => text,
            Value::List(items) => serde_json::to_string(&items).map_err(Error::new)?,
            Value::Members(members) => {
                for (member, value) in members {
                    budget.spend_text(name.len())?;
                    self.add(format!("{name}.{member}"), value, budget)?;
                }
                return Ok(());
            }
        };
        self.label.properties.insert(name, text);
        Ok(())
    }

    /// Takes on whatever a more particular description says.
    pub fn overlay(&mut self, inner: &Self) {
        // A class value replaces another whole, and not member by member.
        self.label.properties.retain(|name, _| {
            let owner = name.split_once('.').map(|(owner, _)| owner);
            !owner.is_some_and(|owner| inner.property_classes.contains_key(owner))
        });
        self.label.overlay(&inner.label);
        self.property_classes.extend(inner.property_classes.clone());
    }

    /// Counts its text, for a copy that is kept.
    pub fn spend(&self, budget: &mut Budget) -> Result<()> {
        for (name, class) in &self.property_classes {
            budget.spend_property(name, class)?;
        }
        budget.spend_label(&self.label)
    }
}

/// The value of a property, or of an item in a list.
fn value_of(property: Element) -> Result<Option<Value>> {
    let node = match property {
        Element::Xml(node) => node,
        Element::Json(node) => return node.optional("value", json_value),
    };
    Ok(Some(match node.attribute("type") {
        Some("list") => {
            let mut items = Vec::new();
            for item in property.children(&["item"], "")? {
                items.extend(value_of(item)?);
            }
            Value::List(items)
        }
        Some("class") => {
            let mut members = BTreeMap::new();
            if let Some(properties) = property.child("properties") {
                for member in properties.children(&["property"], "")? {
                    let name = member.text("name").unwrap_or_default();
                    members.extend(value_of(member)?.map(|value| (name, value)));
                }
            }
            Value::Members(members)
        }
        // Text of several lines is inside the element, and an object type has a
        // default.
        _ => {
            let text = node
                .attribute("value")
                .or(node.attribute("default"))
                .or(node.text());
            Value::Text(text.unwrap_or_default().to_owned())
        }
    }))
}

fn json_value(node: Node) -> Result<Value> {
    if node.is_object() {
        let mut members = BTreeMap::new();
        for (name, value) in node.entries()? {
            members.insert(name.to_owned(), json_value(value)?);
        }
        return Ok(Value::Members(members));
    }
    // Each item of one of Tiled's lists has its type beside its value. Any
    // other list stays as it is written.
    if node.is_list()
        && let Some(values) = node
            .items()?
            .map(|item| item.get("value"))
            .collect::<Option<Vec<_>>>()
        && !values.is_empty()
    {
        return Ok(Value::List(
            values.into_iter().map(json_value).collect::<Result<_>>()?,
        ));
    }
    Ok(Value::Text(node.as_text()))
}
