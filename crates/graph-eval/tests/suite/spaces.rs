//! The size that is asked for sets the pixel, and a graph fills a plane, a volume or a sphere.

use graph_eval::internal::{Category, CubeFace, REGISTRY, Raster, equirect_directions};
use graph_eval::{Graph, Program, Type};

use crate::support::{Sandbox, assert_close, graph, image, program, spread, text};

const PLANET: &str = r#""noise": Perlin(), "it": Octaves(source: Link("noise"))"#;

fn rendered(sandbox: &Sandbox, flags: &str) -> Vec<f32> {
    sandbox.ok(format!("render g.ron -o out.r32 {flags}").trim_end());
    sandbox.read("out.r32").as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect()
}

fn sandbox(settings: &str, nodes: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("g.ron", text(settings, nodes));
    sandbox
}

#[test]
fn another_size_is_the_same_as_changing_the_settings() {
    for node in ["WhiteNoise()", "Dither()", "Circle(softness: 0)", r#"Slope(height: Link("fine"))"#] {
        let nodes = format!(r#""fine": Perlin(frequency: 20), "it": {node}"#);
        let expected = image(&program("size: (48, 24), tile: true", &nodes), 0.0);
        assert_eq!(
            image(&graph("tile: true", &nodes).compile_for_size("out", [48, 24]).unwrap(), 0.0),
            expected
        );
        assert_eq!(rendered(&sandbox("tile: true", &nodes), "--size 48x24"), expected);

        let [asked, written] = [sandbox("tile: true", &nodes), sandbox("tile: true, size: (48, 24)", &nodes)];
        for verb in
            ["sample g.ron --at 0.3,0.16", "export g.ron", "export g.ron --target rust", "check g.ron"]
        {
            assert_eq!(asked.ok(&format!("{verb} --size 48x24")), written.ok(verb), "{verb}");
        }
    }
}

#[test]
fn every_pixel_has_its_own_grain_and_threshold() {
    let grain = sandbox("", r#""it": WhiteNoise()"#);
    let matrix = sandbox("", r#""matrix": Dither(), "it": Reroute(value: Link("matrix", "threshold"))"#);
    for flags in ["--size 64", "--size 2048", "--size 100 --corners", "--size 3001 --corners"] {
        let row = rendered(&grain, &format!("{flags} --region 0,0,1000,1"));
        assert!(row.windows(2).all(|pair| pair[0] != pair[1]), "{flags}");
        for left in [0, 40, 504] {
            let mut block = rendered(&matrix, &format!("{flags} --region {left},8,{},16", left + 8));
            block.sort_by(f32::total_cmp);
            assert_eq!(block, (0..64).map(|rank| (rank as f32 + 0.5) / 64.0).collect::<Vec<_>>(), "{flags}");
        }
    }
    assert_eq!(rendered(&grain, "--size 8 --supersample 3"), rendered(&grain, "--size 8"));
}

#[test]
fn a_depth_or_a_projection_makes_noise_solid_unless_the_file_says_otherwise() {
    let [unset, flat, solid] = [("", "Perlin()"), ("space: Flat", "Perlin()"), ("", "Perlin(dimensions: 3)")]
        .map(|(settings, noise)| sandbox(settings, &PLANET.replace("Perlin()", noise)));
    let written_2d = sandbox("", &PLANET.replace("Perlin()", "Perlin(dimensions: 2)"));
    for flags in [
        "--size 8x8x8 --sheet 1x8",
        "--size 16x8 --projection equirect",
        "--size 8 --projection cube --sheet 6x1",
    ] {
        assert_eq!(rendered(&unset, flags), rendered(&solid, flags), "{flags}");
        assert_eq!(rendered(&flat, flags), rendered(&written_2d, flags), "{flags}");
        assert_ne!(rendered(&unset, flags), rendered(&flat, flags), "{flags}");
    }
    for flags in ["--space volume", "--space Sphere", "--size 8x8x8"] {
        let at = "sample g.ron --at 0.3,0.4,0.6";
        assert_eq!(unset.ok(&format!("{at} {flags}")), solid.ok(at), "{flags}");
        assert!(unset.ok(&format!("export g.ron {flags}")).contains("Perlin3"), "{flags}");
    }
    assert!(flat.ok("export g.ron --size 8x8x8").contains("Perlin2"));
    assert!(flat.ok("export g.ron --space volume").contains("Perlin3"));
    assert!(sandbox("space: Round", PLANET).refused("check g.ron").contains("Flat, Volume or Sphere"));
}

#[test]
fn a_sphere_is_a_map_of_itself_unless_a_projection_is_asked_for() {
    let sphere = sandbox("size: 8, space: Sphere", PLANET);
    let map = rendered(&sandbox("size: 8", PLANET), "--projection equirect");
    assert_eq!((map.len(), rendered(&sphere, "")), (16 * 8, map.clone()));
    assert_eq!(image(&graph("space: Sphere", PLANET).compile_for_size("out", [16, 8]).unwrap(), 0.0), map);
    assert_eq!(
        rendered(&sphere, "--projection flat"),
        rendered(&sandbox("size: 8, space: Volume", PLANET), "")
    );
}

#[test]
fn every_generator_is_solid_or_is_said_to_be_extruded() {
    for kind in REGISTRY
        .iter()
        .filter(|kind| [Category::Noise, Category::Patterns, Category::Shapes].contains(&kind.category))
    {
        let graph = graph("size: 16, space: Volume", &format!(r#""it": {}()"#, kind.kind));
        let (program, at) = (graph.compile("out").unwrap(), [0.1, 0.3, 0.47, 0.52, 0.77, 0.9]);
        let [near, far] =
            [0.2, 0.7].map(|z| crate::agreement::on_slice(&program, &[at.into(), at.into()], z, 0.0));
        let is_said = !graph.checked().extruded(&graph.all_outputs().unwrap())[0].is_empty();
        assert!(if is_said { near == far } else { near != far || spread(&near) < 1e-6 }, "{}", kind.kind);
    }
    let sandbox = sandbox("", r#""wall": Bricks(), "it": Invert(value: Link("wall"))"#);
    assert!(sandbox.ok("check g.ron --space sphere").contains(r#""wall" has no 3D form, and is extruded"#));
    assert!(!sandbox.ok("check g.ron").contains("extruded"));
}

#[test]
fn a_float_warp_pushes_z_too_in_a_solid() {
    let nodes = r#""here": Position(), "push": Perlin(), "it": Warp(source: Link("here"), by: Link("push"))"#;
    let pushes = |settings| program(settings, nodes).sample([0.3; 3], 0.0).map(|along| along - 0.3);
    assert_eq!(pushes("")[2], 0.0);
    let [x, y, z, _] = pushes("space: Volume");
    assert!(z != 0.0 && z != x && z != y);
}

#[test]
fn a_source_that_is_given_a_flat_position_stays_flat_even_if_it_is_also_read_solid() {
    let at = [0.3, 0.4, 0.6];
    for reader in [
        r#"Triplanar(source: Link("flow"), normal: (1, 1, 1))"#,
        r#"SampleAt(source: Link("flow"), position: (0.2, 0.7))"#,
        r#"Scatter(source: Link("flow"), size: 1.4, variation: 0)"#,
        r#"Repeat(source: Link("flow"))"#,
        r#"Polar(source: Link("flow"))"#,
    ] {
        let nodes = format!(r#""curl": Curl(), "flow": Subgraph(source: Link("curl")), "it": {reader}"#);
        let expected = program("", &nodes).sample(at, 0.0);
        assert_eq!(program("space: Volume", &nodes).sample(at, 0.0), expected, "{reader}");

        let both = graph("space: Sphere", &format!(r#"{nodes}, "solid": Output(value: Link("flow"))"#));
        let [flat, solid] = ["out", "solid"].map(|output| both.compile(output).unwrap());
        assert_eq!((flat.value_type(), flat.sample(at, 0.0)), (Type::Vec2, expected), "{reader}");
        assert_eq!(solid.sample(at, 0.0), program("", r#""it": Curl(dimensions: 3)"#).sample(at, 0.0));
    }
}

#[test]
fn in_a_volume_slope_and_curvature_take_all_three_axes_and_a_normal_map_two() {
    let along = |axis: &str, node: &str| {
        let nodes = format!(
            r#""here": Position(), "bowl": Math(operation: Multiply, a: Link("here", "{axis}"), b: Link("here", "{axis}")),
            "it": {node}(height: Link("bowl"), depth: 1)"#
        );
        program("space: Volume", &nodes).sample([0.5; 3], 0.0)
    };
    assert_close(&along("z", "Slope")[..1], &[0.5], 1e-4);
    assert!(along("z", "Curvature")[0] < 0.495);
    assert_close(&along("z", "Curvature"), &along("x", "Curvature"), 1e-4);
    assert_eq!(along("z", "NormalMap"), [0.5, 0.5, 1.0, 0.0]);
}

fn at_directions(program: &Program, [xs, ys, zs]: &[Vec<f32>; 3]) -> Vec<f32> {
    let mut values = vec![0.0; xs.len() * program.value_type().components()];
    program.sample_batch(&[xs, ys, zs], 0.0, &mut values);
    values
}

fn on_face(graph: &Graph, face: Option<CubeFace>) -> Program {
    graph.compile_source(graph.output("out").unwrap(), Raster { face, ..graph.size().into() }).unwrap()
}

#[test]
fn a_spheres_normals_follow_the_right_and_up_of_each_image_per_unit_of_arc() {
    let middle =
        program("space: Sphere", r#""at": Position(), "it": NormalMap(height: Link("at", "z"), depth: 1)"#);
    assert_close(&middle.sample([1.0, 0.0, 0.0], 0.0)[..3], &[0.146, 0.5, 0.854], 1e-3);

    let height = program("space: Sphere", r#""it": Perlin(frequency: 2)"#);
    let normals = graph(
        "space: Sphere",
        r#""noise": Perlin(frequency: 2), "it": NormalMap(height: Link("noise"), depth: 0.5)"#,
    );
    for face in CubeFace::ALL.map(Some).into_iter().chain([None]) {
        let program = on_face(&normals, face);
        let direction =
            |u: f64, v: f64| face.map_or(equirect_directions(&[u], &[v]), |face| face.directions(&[u], &[v]));
        for (u, v) in
            [-0.93, -0.4, 0.1, 0.8].into_iter().flat_map(|u| [-0.9, -0.2, 0.55, 0.85].map(|v| (u, v)))
        {
            let [right, down] = [[0.003, 0.0], [0.0, 0.003]].map(|[du, dv]| {
                let [from, to] = [direction(u - du, v - dv), direction(u + du, v + dv)];
                let arc =
                    from.iter().zip(&to).map(|(from, to)| (to[0] - from[0]).powi(2)).sum::<f32>().sqrt();
                0.5 * (at_directions(&height, &to)[0] - at_directions(&height, &from)[0]) / arc
            });
            let expected =
                [-right, down, 1.0].map(|part| 0.5 + 0.5 * part / (right * right + down * down + 1.0).sqrt());
            assert_close(&at_directions(&program, &direction(u, v)), &expected, 2e-3);
        }
    }
}

#[test]
fn a_cube_map_has_each_faces_own_normals_on_both_back_ends() {
    let nodes =
        r#""noise": Perlin(), "bumps": NormalMap(height: Link("noise")), "it": Split(value: Link("bumps"))"#;
    let (graph, centers) = (graph("size: 4, space: Sphere", nodes), [-0.75, -0.25, 0.25, 0.75]);
    let faces = CubeFace::ALL
        .map(|face| at_directions(&on_face(&graph, Some(face)), &face.directions(&centers, &centers)));
    for backend in ["cpu", "gpu"] {
        let flags = format!("--size 4 --projection cube --sheet 1x6 --backend {backend}");
        assert_close(&rendered(&sandbox("", nodes), &flags), &faces.concat(), 1e-5);
    }
}

#[test]
fn every_surface_node_measures_along_a_sphere_and_alike_in_every_projection() {
    let steps: Vec<f64> = (0..24).map(|step| f64::from(step) / 11.5 - 1.0).collect();
    let surface = REGISTRY.iter().filter(|kind| {
        ![Category::Filters, Category::Space].contains(&kind.category)
            && kind.field_index("height").is_some()
            && kind.kind != "NormalMap"
    });
    let mut nodes: Vec<String> =
        surface.map(|kind| format!(r#"{}(height: Link("height"))"#, kind.kind)).collect();
    nodes.push(r#"Light(normal: Link("bumps"))"#.to_owned());
    assert!(nodes.len() >= 5);
    for node in nodes {
        let over = |height: &str| {
            let feeds = r#""at": Position(), "noise": Perlin(), "bumps": NormalMap(height: Link("height"))"#;
            graph("space: Sphere", &format!(r#"{feeds}, "height": {height}, "it": {node}"#))
        };
        // A height that changes only away from the centre is level ground.
        let [hills, level, constant] =
            [r#"Reroute(value: Link("noise"))"#, r#"VectorMath(a: Link("at"))"#, "Constant(value: 1)"]
                .map(over);
        let spreads = CubeFace::ALL.map(|face| {
            let directions = face.directions(&steps, &steps);
            let values = |graph: &Graph, face| at_directions(&on_face(graph, face), &directions);
            assert_close(&values(&hills, Some(face)), &values(&hills, None), 2e-3);
            assert_close(&values(&level, None), &values(&constant, None), 5e-3);
            spread(&values(&hills, None))
        });
        assert!(spreads.iter().all(|face| (0.6..1.6).contains(&(face / spreads[0]))), "{node}: {spreads:?}");
    }
}
