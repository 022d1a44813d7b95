//! The textures that an export reads.

use std::collections::{HashMap, HashSet};

use super::Graph;
use super::bakes::PassBakes;
use super::compile::Lowered;
use crate::ir::{self, Overrun};
use crate::lower::Request;
use crate::node_api::{BakesByPort, Source};
use crate::plane::Rect;
use crate::shader::{Options, Texture};
use crate::{Error, limits};

/// Of a node's name, which goes into that of a file.
const LONGEST_NAME: usize = 48;

impl Graph {
    /// What the functions of a shader's [`export`](Self::export) take after `params`, in that order.
    ///
    /// There is one for each image or filter that they read. This bakes them.
    pub fn export_textures(&self) -> Result<Vec<Texture>, Error> {
        self.export_textures_with(&Options::new(""))
    }

    /// With an entry for each output.
    pub(super) fn lower_for_shader(&self, outputs: &[Source], request: Request) -> Result<Lowered, Error> {
        let entries: Vec<_> = outputs.chunks(1).collect();
        let lowered = self.lower_sound(&entries, Request { estimates: true, ..request }, true)?;
        for ((source, bake), ir::Texture { size: [width, height], .. }) in
            lowered.bakes.iter().zip(&lowered.module.textures)
        {
            let message = if bake.is_animated {
                "it changes with time, and an export reads it from a still texture; animate what comes after it, \
                 or freeze it with a Retime"
                    .to_owned()
            } else if *width.max(height) > limits::BAKE_PIXELS_A_SIDE {
                format!(
                    "its texture of {width} x {height} is past the limit of {} a side",
                    limits::BAKE_PIXELS_A_SIDE
                )
            } else {
                continue;
            };
            return Err(self.refusal(source.node, Overrun { node: None, message }));
        }
        Ok(lowered)
    }

    pub(super) fn describe_textures(&self, bakes: &PassBakes, by_port: &BakesByPort) -> Vec<ir::Texture> {
        let entries = by_port.values().flat_map(|port| &port.variants);
        let entries: HashMap<_, _> = entries.map(|(_, entry)| (entry.index, entry)).collect();
        let (mut variants, mut taken) = (HashMap::<Source, usize>::new(), HashSet::new());
        let describe = |(index, (source, bake)): (usize, &(Source, std::sync::Arc<crate::bake::Bake>))| {
            let (node, count) = (&bake.recipe.node, variants.entry(*source).or_default());
            *count += 1;
            let owner = &self.document.nodes()[self.checked.owner(source.node)].name;
            let mut parts = vec![owner.clone()];
            parts.extend((node.name != *owner).then(|| node.name.clone()));
            parts.extend((source.port > 0 || *count > 1).then(|| node.port(source.port).name.to_owned()));
            parts.extend((*count > 1).then(|| count.to_string()));
            let mut name = parts.iter().map(|part| plain(part)).collect::<Vec<_>>().join("-");
            // Some file systems take no notice of letter case.
            while !taken.insert(name.to_lowercase()) {
                name += &format!("-{}", taken.len() + 1);
            }
            ir::Texture {
                name,
                size: entries[&index].layout.size.map(|pixels| pixels as u32),
                margin: entries[&index].margin.map(|pixels| pixels as u32),
                is_cropped: bake.recipe.layout.size.contains(&0.0),
                node: source.node,
            }
        };
        bakes.iter().enumerate().map(describe).collect()
    }

    pub(super) fn bake_textures(&self, lowered: &Lowered) -> Result<Vec<Texture>, Error> {
        let Some(supply) = self.supply(lowered) else { return Ok(Vec::new()) };
        let bake = |(index, ir::Texture { name, size, margin, .. }): (usize, &ir::Texture)| {
            let start = margin.map(|pixels| -(pixels as i32));
            let rect = Rect { start, end: [0, 1].map(|axis| start[axis] + size[axis] as i32) };
            let planes = supply.planes(index, rect).map_err(|stop| self.error_of(stop))?;
            let values =
                (0..rect.pixels()).flat_map(|pixel| planes.iter().map(move |plane| plane.values[pixel]));
            Ok(Texture { name: name.clone(), size: *size, channels: planes.len(), values: values.collect() })
        };
        lowered.module.textures.iter().enumerate().map(bake).collect()
    }
}

fn plain(name: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || " -_".contains(c);
    let mut plain: String = name.chars().map(|c| if is_plain(c) { c } else { '_' }).collect();
    plain.truncate(plain.floor_char_boundary(LONGEST_NAME));
    plain
}
