//! Binary glTF: the material, its maps and a mesh in one file.

use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::Path;

use serde_json::{Value, json};

use super::gltf;
use super::preset::{HEIGHT, MaterialFile, Preset};
use crate::engines::checksum;
use crate::engines::export::Export;
use crate::engines::preview::{Mesh, Vertex};
use crate::files::disk::File;
use crate::texture::Rendered;

pub(super) const PRESET: Preset = Preset {
    name: "gltf",
    title: "glTF",
    summary: "One .glb with a preview mesh, for Blender, three.js and the rest",
    material_file: |name| format!("{name}.glb"),
    material: MaterialFile::Glb,
    ..Preset::PLAIN
};

/// Every chunk and view starts at a multiple of this.
const ALIGNMENT: u64 = 4;
/// The file's own, and those of its two chunks.
const HEADER_BYTES: u64 = 12 + 2 * 8;

// OpenGL's numbers.
const UNSIGNED_SHORT: u32 = 5123;
const FLOAT: u32 = 5126;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

/// `textures` are the export's, in order. glTF has no height map, so that one shapes the mesh.
pub(in crate::engines) fn write_glb(
    export: &Export,
    textures: &[Rendered],
    file: &mut File,
) -> io::Result<()> {
    let paths: Vec<&Path> = textures.iter().map(|texture| texture.file.path()).collect();
    let lengths = paths
        .iter()
        .map(|path| File::open(path)?.seek(SeekFrom::End(0)))
        .collect::<io::Result<Vec<u64>>>()?;
    let heights =
        export.textures.iter().position(|&(texture, _)| texture == HEIGHT).map(|place| paths[place]);

    let mut buffer = Buffer::default();
    let primitive = buffer.add_mesh(&Mesh::new(export, heights)?);
    let mut document = gltf::document(export, |place| {
        let view = buffer.add_view(Part::File(paths[place]), lengths[place], None);
        let name = format!("{}_{}", export.name, export.textures[place].0.name());
        json!({ "name": name, "mimeType": "image/png", "bufferView": view })
    });
    document["scene"] = 0.into();
    document["scenes"] = json!([{ "nodes": [0] }]);
    document["nodes"] = json!([{ "name": export.name, "mesh": 0 }]);
    document["meshes"] = json!([{ "name": export.name, "primitives": [primitive] }]);
    document["accessors"] = buffer.accessors.clone().into();
    document["bufferViews"] = buffer.views.clone().into();
    document["buffers"] = json!([{ "byteLength": buffer.length }]);

    write_chunks(document.to_string().into_bytes(), &buffer, BufWriter::new(&mut *file))?;
    checksum::fill_in(file)
}

fn write_chunks(mut json: Vec<u8>, buffer: &Buffer, mut out: impl Write) -> io::Result<()> {
    json.resize(json.len().next_multiple_of(ALIGNMENT as usize), b' ');
    let total = u32::try_from(HEADER_BYTES + json.len() as u64 + buffer.length)
        .map_err(|_| io::Error::other("a .glb holds at most 4 GiB: choose a smaller size"))?;
    let [version, json_length, buffer_length] =
        [2, json.len() as u32, buffer.length as u32].map(u32::to_le_bytes);
    out.write_all([*b"glTF", version, total.to_le_bytes(), json_length, *b"JSON"].as_flattened())?;
    out.write_all(&json)?;
    out.write_all([buffer_length, *b"BIN\0"].as_flattened())?;
    for part in &buffer.parts {
        let length = match part {
            Part::Bytes(bytes) => io::copy(&mut bytes.as_slice(), &mut out)?,
            Part::File(path) => io::copy(&mut File::open(path)?, &mut out)?,
        };
        out.write_all(&vec![0; (length.next_multiple_of(ALIGNMENT) - length) as usize])?;
    }
    out.flush()
}

/// The binary chunk, and what the document says of it.
#[derive(Default)]
struct Buffer<'a> {
    parts: Vec<Part<'a>>,
    length: u64,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

enum Part<'a> {
    Bytes(Vec<u8>),
    /// It is copied from the disk, so that no map is held in memory.
    File(&'a Path),
}

impl<'a> Buffer<'a> {
    /// Returns the primitive that draws it.
    fn add_mesh(&mut self, mesh: &Mesh) -> Value {
        let position = self.add_attribute(mesh, |vertex| vertex.position);
        let extreme = |pick: fn(f32, f32) -> f32| {
            let along = |axis: usize| mesh.vertices.iter().map(|vertex| vertex.position[axis]).reduce(pick);
            json!([along(0), along(1), along(2)])
        };
        self.accessors[position]["min"] = extreme(f32::min);
        self.accessors[position]["max"] = extreme(f32::max);
        let attributes = json!({
            "POSITION": position,
            "NORMAL": self.add_attribute(mesh, |vertex| vertex.normal),
            // With a fourth component of 1, the bitangent points up the picture, as a normal map's green does.
            "TANGENT": self.add_attribute(mesh, |&Vertex { right: [x, y, z], .. }| [x, y, z, 1.0]),
            "TEXCOORD_0": self.add_attribute(mesh, |vertex| vertex.uv),
        });
        let corners = mesh.triangles.as_flattened();
        let bytes = corners.iter().flat_map(|corner| corner.to_le_bytes()).collect();
        let indices = json!({ "componentType": UNSIGNED_SHORT, "type": "SCALAR", "count": corners.len() });
        let indices = self.add_accessor(indices, bytes, ELEMENT_ARRAY_BUFFER);
        json!({ "attributes": attributes, "indices": indices, "material": 0 })
    }

    fn add_attribute<const WIDTH: usize>(
        &mut self,
        mesh: &Mesh,
        of: impl Fn(&Vertex) -> [f32; WIDTH],
    ) -> usize {
        let bytes = mesh.vertices.iter().flat_map(of).flat_map(f32::to_le_bytes).collect();
        let accessor =
            json!({ "componentType": FLOAT, "type": format!("VEC{WIDTH}"), "count": mesh.vertices.len() });
        self.add_accessor(accessor, bytes, ARRAY_BUFFER)
    }

    fn add_accessor(&mut self, mut accessor: Value, bytes: Vec<u8>, target: u32) -> usize {
        let length = bytes.len() as u64;
        accessor["bufferView"] = self.add_view(Part::Bytes(bytes), length, Some(target)).into();
        self.accessors.push(accessor);
        self.accessors.len() - 1
    }

    fn add_view(&mut self, part: Part<'a>, length: u64, target: Option<u32>) -> usize {
        let mut view = json!({ "buffer": 0, "byteOffset": self.length, "byteLength": length });
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.length += length.next_multiple_of(ALIGNMENT);
        self.parts.push(part);
        self.views.push(view);
        self.views.len() - 1
    }
}
