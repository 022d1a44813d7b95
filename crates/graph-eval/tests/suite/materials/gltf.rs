//! The `.glb`, and its mesh.

use serde_json::Value;

use super::{EVERY_MAP, exported, sandbox, write_graph};
use crate::support::{Png, Sandbox};

const VALIDATOR: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../scripts/browser/gltf.mjs");

struct Glb {
    document: Value,
    buffer: Vec<u8>,
}

impl Glb {
    fn of(sandbox: &Sandbox) -> Self {
        let bytes = sandbox.read("g.glb");
        let end = 20 + u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize;
        Self { document: serde_json::from_slice(&bytes[20..end]).unwrap(), buffer: bytes[end + 8..].to_vec() }
    }

    /// The bytes of the item of a list that `index` stands for.
    fn bytes(&self, list: &str, index: &Value) -> &[u8] {
        let whole = |number: &Value| number.as_u64().unwrap() as usize;
        let view = &self.document["bufferViews"][whole(&self.document[list][whole(index)]["bufferView"])];
        &self.buffer[whole(&view["byteOffset"])..][..whole(&view["byteLength"])]
    }

    fn attribute<const WIDTH: usize>(&self, name: &str) -> Vec<[f32; WIDTH]> {
        let bytes = self.bytes("accessors", &self.document["meshes"][0]["primitives"][0]["attributes"][name]);
        Vec::from_iter(bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes)).as_chunks().0.to_vec()
    }

    fn triangles(&self) -> Vec<[usize; 3]> {
        let bytes = self.bytes("accessors", &self.document["meshes"][0]["primitives"][0]["indices"]);
        Vec::from_iter(bytes.as_chunks().0.iter().map(|&index| usize::from(u16::from_le_bytes(index))))
            .as_chunks()
            .0
            .to_vec()
    }
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn cross(a: &[f32], b: &[f32]) -> [f32; 3] {
    [(1, 2), (2, 0), (0, 1)].map(|(i, j)| a[i] * b[j] - a[j] * b[i])
}

#[test]
fn khronoss_validator_finds_no_fault_in_any_kind_of_material() {
    let sandbox = sandbox("", "");
    let (clear, terrain) =
        (format!(r#"{EVERY_MAP} "alpha": Output(value: 0.5)"#), format!(r#"{EVERY_MAP} "water": Output()"#));
    let graphs = [
        ("tile: true", EVERY_MAP, "--size 16"),
        ("tile: true", EVERY_MAP, "--size 1x300"),
        ("tile: true", EVERY_MAP, "--size 300x1"),
        ("space: Sphere", EVERY_MAP, "--size 32x16"),
        ("", &clear, "--size 30x7"),
        ("", &terrain, "--size 1"),
        ("tile: true", r#""ao": Output(value: 0.5)"#, "--size 16"),
        ("", r#""metal": Output(value: 1)"#, "--size 16"),
    ];
    for (index, (settings, nodes, size)) in graphs.into_iter().enumerate() {
        write_graph(&sandbox, settings, nodes);
        sandbox.ok(&format!("material g.ron --for gltf {size} -o {index}"));
    }
    let run = sandbox.shell(&format!("node '{VALIDATOR}' */g.glb"));
    assert!(run.status == 0 && run.stdout.contains("files=8 "), "{}{}", run.stdout, run.stderr);

    let mut damaged = sandbox.read("0/g.glb");
    let at = damaged.windows(7).position(|bytes| bytes == b"TANGENT").unwrap();
    damaged[at] = b'_';
    sandbox.write("damaged.glb", damaged);
    assert_eq!(sandbox.shell(&format!("node '{VALIDATOR}' damaged.glb")).status, 1);
}

#[test]
fn it_holds_the_maps_that_godot_gets_as_files() {
    let (glb, godot) = (Glb::of(&exported("gltf", "", EVERY_MAP)), exported("godot", "", EVERY_MAP));
    let material = &glb.document["materials"][0];
    for (slot, map) in [
        (&material["pbrMetallicRoughness"]["baseColorTexture"], "color"),
        (&material["pbrMetallicRoughness"]["metallicRoughnessTexture"], "orm"),
        (&material["occlusionTexture"], "orm"),
        (&material["normalTexture"], "normal"),
        (&material["emissiveTexture"], "emission"),
    ] {
        let image = &glb.document["textures"][slot["index"].as_u64().unwrap() as usize]["source"];
        assert_eq!(Png::decode(glb.bytes("images", image)), godot.png(&format!("g_{map}.png")));
    }
}

#[test]
fn on_every_shape_triangles_face_out_and_tangents_follow_the_picture() {
    let level = r#""height": Output(value: 0.5),"#;
    for (settings, more) in
        [("tile: true", ""), ("space: Sphere", ""), ("", ""), ("", r#""water": Output()"#)]
    {
        let glb = Glb::of(&exported("gltf", settings, &format!("{level}{more}")));
        let [positions, normals] = ["POSITION", "NORMAL"].map(|name| glb.attribute::<3>(name));
        let (tangents, uvs) = (glb.attribute::<4>("TANGENT"), glb.attribute::<2>("TEXCOORD_0"));
        for [a, b, c] in glb.triangles() {
            let [one, other] =
                [b, c].map(|corner| [0, 1, 2].map(|axis| positions[corner][axis] - positions[a][axis]));
            let [[u1, v1], [u2, v2]] =
                [b, c].map(|corner| [0, 1].map(|axis| uvs[corner][axis] - uvs[a][axis]));
            let area = u1 * v2 - u2 * v1;
            let right = [0, 1, 2].map(|axis| (one[axis] * v2 - other[axis] * v1) / area);
            let up = [0, 1, 2].map(|axis| (one[axis] * u2 - other[axis] * u1) / area);
            assert!(dot(&cross(&one, &other), &normals[a]) > 0.0 && dot(&right, &tangents[a][..3]) > 0.0);
            assert!(dot(&up, &cross(&normals[a], &tangents[a])) * tangents[a][3] > 0.0, "{settings}");
        }
    }
}

#[test]
fn the_height_lifts_the_mesh_by_the_normal_maps_depth() {
    let ramp = r#""ramp": Formula(text: "position.y"), "height": Output(value: Link("ramp")),
        "bumps": NormalMap(height: Link("ramp"), depth: 0.3), "normal": Output(value: Link("bumps"))"#;
    let glb = Glb::of(&exported("gltf", "", ramp));
    let inner: Vec<[f32; 3]> =
        glb.attribute("POSITION").into_iter().filter(|[_, y, _]| y.abs() < 0.45).collect();
    assert!(inner.len() > 1000 && inner.iter().all(|[_, y, z]| (z + 0.3 * y).abs() < 1e-4));
}
