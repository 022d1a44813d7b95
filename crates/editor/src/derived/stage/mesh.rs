//! The artist's own mesh, from a glTF or an OBJ file.

use std::collections::{BTreeSet, HashSet};
use std::error::Error;
use std::io;
use std::path::{Path, PathBuf};

use eframe::wgpu::{self, BufferUsages};
use glam::{Mat3, Mat4, Vec2, Vec3};
use gltf::buffer::Source;
use graph_eval::authoring::files::{has_extension, read_bytes};
use serde::{Deserialize, Serialize};

use crate::derived::Graphics;
use crate::derived::background::{Progress, Question, message};
use crate::platform;

pub const MESH_EXTENSIONS: &[&str] = &["glb", "gltf", "obj"];
const MOST_FILE_BYTES: usize = 512 << 20;
const MOST_TRIANGLES: usize = 2_000_000;

/// A position, a normal and a uv.
pub type Vertex = [f32; 8];
type Outcome<T> = Result<T, Box<dyn Error>>;

/// It fits the ball of radius 1.
#[derive(Default, Serialize, Deserialize)]
pub struct Mesh {
    /// Three for each triangle.
    #[serde(with = "message::numbers")]
    vertices: Vec<Vertex>,
}

pub struct GpuMesh {
    vertices: wgpu::Buffer,
    count: u32,
}

/// Some triangles as a file has them. Normals and uvs may be missing.
struct Part {
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    /// With v down the picture.
    uvs: Vec<Vec2>,
    indices: Vec<u32>,
}

/// Its answer is the mesh that it holds.
#[derive(Serialize, Deserialize)]
pub struct MeshFile(pub PathBuf);

pub fn is_mesh(path: &Path) -> bool {
    MESH_EXTENSIONS.iter().any(|extension| has_extension(path, extension))
}

impl Question for MeshFile {
    type Answer = Mesh;

    /// In a page, those in its folder came with it.
    fn files(&self) -> BTreeSet<PathBuf> {
        platform::files_in(&self.0.with_file_name("")).into_iter().map(|(file, _)| file).collect()
    }

    fn answer(&self, _: Progress) -> Result<Mesh, graph_eval::Error> {
        // The glTF reader trusts some of a file's counts, and panics where they are wrong.
        let outcome =
            std::panic::catch_unwind(|| Mesh::read(&self.0)).unwrap_or_else(|_| Err("it is damaged".into()));
        outcome.map_err(|error| graph_eval::Error::Read(self.0.clone(), io::Error::other(error.to_string())))
    }
}

fn read_file(path: &Path) -> Outcome<Vec<u8>> {
    read_bytes(path, MOST_FILE_BYTES).map_err(|error| match error.kind() {
        io::ErrorKind::FileTooLarge => {
            format!("a mesh is a file of at most {} MiB", MOST_FILE_BYTES >> 20).into()
        }
        _ => error.into(),
    })
}

/// The glTF reader would look for a buffer's file on the disk, which a page does not have.
fn read_buffer(buffer: &gltf::Buffer, folder: &Path, blob: &mut Option<Vec<u8>>) -> Outcome<Vec<u8>> {
    let bytes = match buffer.source() {
        Source::Uri(name) if !name.contains(':') => read_file(&folder.join(&*urlencoding::decode(name)?))
            .map_err(|error| format!("{name}: {error}"))?,
        source => gltf::buffer::Data::from_source_and_blob(source, Some(folder), blob)?.0,
    };
    if bytes.len() < buffer.length() { Err("a buffer is shorter than it says".into()) } else { Ok(bytes) }
}

impl Mesh {
    fn read(path: &Path) -> Outcome<Self> {
        let (bytes, mut mesh) = (read_file(path)?, Self::default());
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        if has_extension(path, "obj") {
            mesh.add_obj(bytes)
        } else {
            mesh.add_gltf(bytes, &path.with_file_name(""))
        }?;
        mesh.fit()?;
        Ok(mesh)
    }

    fn add_obj(&mut self, bytes: &[u8]) -> Outcome<()> {
        let text = String::from_utf8_lossy(bytes);
        let (models, _) =
            tobj::load_obj_buf(&mut text.as_bytes(), &tobj::GPU_LOAD_OPTIONS, |_| Ok(Default::default()))?;
        let vectors = |numbers: &[f32]| numbers.chunks_exact(3).map(Vec3::from_slice).collect();
        for tobj::Model { mesh, .. } in models {
            let uvs = mesh.texcoords.chunks_exact(2).map(|uv| Vec2::new(uv[0], 1.0 - uv[1])).collect();
            let part = Part {
                positions: vectors(&mesh.positions),
                normals: vectors(&mesh.normals),
                uvs,
                indices: mesh.indices,
            };
            self.add(part, Mat4::IDENTITY)?;
        }
        Ok(())
    }

    fn add_gltf(&mut self, bytes: &[u8], folder: &Path) -> Outcome<()> {
        let gltf::Gltf { document, mut blob } = gltf::Gltf::from_slice(bytes)?;
        let buffers = document.buffers().map(|buffer| read_buffer(&buffer, folder, &mut blob));
        let buffers = buffers.collect::<Outcome<Vec<_>>>()?;
        let roots =
            document.default_scene().or(document.scenes().next()).into_iter().flat_map(|scene| scene.nodes());
        let (mut pending, mut seen) =
            (Vec::from_iter(roots.map(|node| (node, Mat4::IDENTITY))), HashSet::new());
        while let Some((node, outer)) = pending.pop() {
            let transform = outer * Mat4::from_cols_array_2d(&node.transform().matrix());
            pending.extend(
                node.children().filter(|child| seen.insert(child.index())).map(|child| (child, transform)),
            );
            let primitives = node.mesh().into_iter().flat_map(|mesh| mesh.primitives());
            for primitive in primitives.filter(|primitive| primitive.mode() == gltf::mesh::Mode::Triangles) {
                let reader = primitive.reader(|buffer| Some(buffers.get(buffer.index())?));
                let positions = Vec::from_iter(
                    reader
                        .read_positions()
                        .into_iter()
                        .flatten()
                        .take(3 * MOST_TRIANGLES + 3)
                        .map(Vec3::from),
                );
                let (count, uvs) =
                    (positions.len(), reader.read_tex_coords(0).into_iter().flat_map(|uvs| uvs.into_f32()));
                let part = Part {
                    normals: reader
                        .read_normals()
                        .into_iter()
                        .flatten()
                        .take(count)
                        .map(Vec3::from)
                        .collect(),
                    uvs: uvs.take(count).map(Vec2::from).collect(),
                    indices: match reader.read_indices() {
                        Some(indices) => indices.into_u32().take(3 * MOST_TRIANGLES + 3).collect(),
                        None => (0..count as u32).collect(),
                    },
                    positions,
                };
                self.add(part, transform)?;
            }
        }
        Ok(())
    }

    /// Gives each triangle corners of its own, so that a missing uv can follow the way that it faces.
    fn add(&mut self, mut part: Part, transform: Mat4) -> Outcome<()> {
        if (self.vertices.len() + part.indices.len()) / 3 > MOST_TRIANGLES {
            return Err(format!("it is past the limit of {MOST_TRIANGLES} triangles").into());
        }
        if part.indices.iter().any(|&index| index as usize >= part.positions.len()) {
            return Err("a triangle has a corner that is not in the file".into());
        }
        if part.normals.len() != part.positions.len() {
            part.normals = part.smooth_normals();
        }
        let turn = Mat3::from_mat4(transform).inverse().transpose();
        let order = if transform.determinant() < 0.0 { [0, 2, 1] } else { [0, 1, 2] };
        for triangle in part.indices.as_chunks::<3>().0 {
            let corners = order.map(|corner| triangle[corner] as usize);
            let places = corners.map(|corner| transform.transform_point3(part.positions[corner]));
            for (corner, place) in corners.into_iter().zip(places) {
                let normal = (turn * part.normals[corner]).try_normalize().unwrap_or(Vec3::Y);
                let uv = part.uvs.get(corner).copied().unwrap_or(Vec2::NAN);
                self.vertices.push([place.x, place.y, place.z, normal.x, normal.y, normal.z, uv.x, uv.y]);
            }
        }
        Ok(())
    }

    /// Centres it and scales it. A triangle with no uvs gets the picture from the side that it faces most.
    fn fit(&mut self) -> Outcome<()> {
        let places = || self.vertices.iter().map(|vertex| Vec3::from_slice(vertex));
        let middle =
            places().reduce(Vec3::min).zip(places().reduce(Vec3::max)).map(|(low, high)| low.midpoint(high));
        let middle = middle.ok_or("it has no triangles")?;
        let radius = places().map(|place| place.distance(middle)).fold(0.0, f32::max);
        if !radius.is_normal() || !places().all(Vec3::is_finite) {
            return Err("its corners have no size, or are not numbers".into());
        }
        for triangle in self.vertices.as_chunks_mut::<3>().0 {
            let places = triangle.map(|vertex| (Vec3::from_slice(&vertex) - middle) / radius);
            let facing = (places[1] - places[0]).cross(places[2] - places[0]).abs().max_position();
            for (vertex, place) in triangle.iter_mut().zip(places) {
                place.write_to_slice(vertex);
                if vertex[6].is_nan() {
                    [vertex[6], vertex[7]] =
                        [[place.z, -place.y], [place.x, place.z], [place.x, -place.y]][facing];
                }
            }
        }
        Ok(())
    }

    pub fn upload(&self, graphics: &Graphics) -> GpuMesh {
        GpuMesh {
            vertices: graphics.buffer(&self.vertices, BufferUsages::VERTEX),
            count: self.vertices.len() as u32,
        }
    }
}

impl Part {
    fn smooth_normals(&self) -> Vec<Vec3> {
        let mut normals = vec![Vec3::ZERO; self.positions.len()];
        for triangle in self.indices.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|corner| self.positions[corner as usize]);
            triangle.iter().for_each(|&corner| normals[corner as usize] += (b - a).cross(c - a));
        }
        normals
    }
}

impl GpuMesh {
    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.draw(0..self.count, 0..1);
    }
}
