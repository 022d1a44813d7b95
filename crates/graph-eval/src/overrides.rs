//! Changes to a graph from outside: its Params, its fields and its seed.

use crate::check::{Input, Literal};
use crate::error::suggestion;
use crate::format::{Value, stray_character};
use crate::nodes::FieldKind;
use crate::{Error, Graph, Type, nodes};

impl Graph {
    /// Changes a Param, which keeps its type. One number fills a vector, and a colour is linear RGB or RGBA.
    pub fn set_param(&mut self, name: &str, value: &[f32]) -> Result<(), Error> {
        self.set_param_to(name, &Value::vector(value))
    }

    /// Changes the seed in its settings.
    pub fn set_seed(&mut self, seed: u32) -> Result<(), Error> {
        self.edit(|document| document.set_setting("seed", &Value::Number(seed.into())))
    }

    /// Changes a Param, or a field given as `node.field`, to a value written as in a file.
    pub fn set(&mut self, target: &str, value: &str) -> Result<(), Error> {
        let (text, value) = (value, Value::typed(value));
        let outcome = match target.rsplit_once('.').filter(|_| self.params().all(|(name, _)| name != target))
        {
            Some((node, field)) => self.set_field(node, field, &value),
            None => self.set_param_to(target, &value),
        };
        outcome.map_err(|error| stray_character(text).map_or(error, |stray| Error::Request(stray.to_owned())))
    }

    fn set_param_to(&mut self, name: &str, value: &Value) -> Result<(), Error> {
        let names = || self.params().map(|(name, _)| name);
        let param = self.checked().params().find(|node| node.public_name() == name).ok_or_else(|| {
            Error::Request(format!("there is no Param `{name}`{}", suggestion(name, names())))
        })?;
        let (index, ty) = (param.index, param.type_of("value"));
        let refused = |reason: String| Error::Request(format!("Param `{name}` {reason}"));
        let Literal { ty: given, components: [x, y, z, w] } = Literal::read(value).map_err(refused)?;
        let components = match (given, ty) {
            (Type::Float, Type::Color) => [x, x, x, 1.0],
            (Type::Float, _) => [x; 4],
            (Type::Vec3, Type::Color) => [x, y, z, 1.0],
            _ if given.components() == ty.components() => [x, y, z, w],
            _ => return Err(refused(value.is_not(&format!("a {ty:?}")))),
        };
        self.edit(|document| document.set_field(index, "value", &Value::of_type(ty, components)))
    }

    fn set_field(&mut self, node: &str, field: &str, value: &Value) -> Result<(), Error> {
        let names = || self.document().nodes().iter().map(|node| node.name.as_str());
        let index = self.document().find(node).ok_or_else(|| {
            Error::Request(format!("there is no node `{node}`{}", suggestion(node, names())))
        })?;
        let kind = &self.document().nodes()[index].kind;
        let node =
            self.checked().nodes[index].as_ref().ok_or_else(|| Error::Request(nodes::unknown_kind(kind)))?;
        let field = node.field(node.find_field(field).map_err(Error::Request)?);
        let name = field.name.to_owned();
        // Taking the first component, as of a wire, would read `4,5` as 4.
        if field.kind == FieldKind::Typed(Type::Float) && matches!(value, Value::Tuple(_)) {
            return Err(Error::Request(format!("`{name}` {}", value.is_not("a number"))));
        }
        if !matches!(value, Value::Link(_)) {
            Input::read(&field, value).map_err(|reason| Error::Request(format!("`{name}` {reason}")))?;
        }
        self.edit(|document| document.set_field(index, &name, value))
    }
}
