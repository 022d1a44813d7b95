use std::path::Path;
use std::process::Command;
use std::sync::{LazyLock, Mutex, MutexGuard};

use graph_eval::internal::{Descriptor, Gpu};
use graph_eval::shader::{Options, Target};
use graph_eval::{Graph, Program};
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_noiseloom");

/// Fails the test where there is no adapter.
pub fn gpu() -> MutexGuard<'static, Gpu> {
    static GPU: LazyLock<Mutex<Gpu>> = LazyLock::new(|| Mutex::new(Gpu::new().unwrap()));
    GPU.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
}

/// A file with these nodes, and an Output "out" of the one called "it".
pub fn text(settings: &str, nodes: &str) -> String {
    format!(
        "(version: 1, settings: ({settings}), nodes: {{\n{nodes},\n\"out\": Output(value: Link(\"it\")),\n}})"
    )
}

pub fn graph(settings: &str, nodes: &str) -> Graph {
    Graph::parse(&text(settings, nodes)).unwrap_or_else(|error| panic!("{error}\n{nodes}"))
}

/// Whether it would simulate a million pixels at any size.
pub fn simulates(kind: &Descriptor) -> bool {
    kind.fields.iter().any(|field| field.name == "resolution" && field.default != "0")
}

/// A built-in example, with few enough pixels in its simulations for every test to run them.
pub fn quick_example(name: &str) -> Graph {
    let mut graph = Graph::example(name).unwrap();
    for node in graph.clone().checked().written().filter(|node| simulates(node.descriptor)) {
        graph.set(&format!("{}.resolution", node.name), "96").unwrap();
    }
    graph
}

/// Whether its exported shader does, which this finds without baking them.
pub fn reads_textures(graph: &Graph) -> bool {
    !graph
        .export_for(graph.size().into(), Target::Wgsl, &Options::new("any"))
        .unwrap()
        .texture_names
        .is_empty()
}

/// `nodes` end in a comma.
pub fn with_nodes(graph: &Graph, nodes: &str) -> Graph {
    graph.with_text(&graph.text().replacen("nodes: {", &format!("nodes: {{{nodes}"), 1)).unwrap()
}

/// A chain of so many noises, each mixed into the last, with an Output at every link.
pub fn tapped_chain(settings: &str, links: usize) -> String {
    let link = |index: usize| {
        format!(
            r#""n{index}": Perlin(seed: {index}), "o{index}": Output(value: Link("m{index}")),
            "m{index}": Mix(a: Link("m{}"), b: Link("n{index}"), factor: 0.1),"#,
            index - 1
        )
    };
    let first = r#""noise": Perlin(), "m0": Transform(source: Link("noise"), rotation: 30),"#;
    format!("(settings: ({settings}), nodes: {{{first} {}}})", (1..=links).map(link).collect::<String>())
}

pub fn program(settings: &str, nodes: &str) -> Program {
    graph(settings, nodes).compile("out").unwrap_or_else(|error| panic!("{error}\n{nodes}"))
}

pub fn image(program: &Program, time: f32) -> Vec<f32> {
    let [width, height] = program.size();
    let mut values = vec![f32::NAN; (width * height) as usize * program.value_type().components()];
    program.fill(time, &mut values);
    values
}

/// The picture of one port of the node "n".
pub fn port_image(settings: &str, nodes: &str, port: &str) -> Vec<f32> {
    image(&program(settings, &format!(r#"{nodes}, "it": Reroute(value: Link("n", "{port}"))"#)), 0.0)
}

#[track_caller]
pub fn assert_close(actual: &[f32], expected: &[f32], tolerance: f32) {
    assert_eq!(actual.len(), expected.len());
    for (index, (actual, expected)) in actual.iter().zip(expected).enumerate() {
        assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected}, at {index}");
    }
}

/// A scratch folder to run `noiseloom` in.
pub struct Sandbox(TempDir);

pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self {
            status: output.status.code().unwrap_or_else(|| panic!("{}: {stderr}", output.status)),
            stdout,
            stderr,
        }
    }
}

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path().join(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path().join(name)).unwrap()
    }

    pub fn files(&self) -> Vec<String> {
        let mut names: Vec<_> = self
            .path()
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.run_with(arguments, &[])
    }

    pub fn run_with(&self, arguments: &str, environment: &[(&str, &str)]) -> Run {
        Run::of(self.command().args(arguments.split(' ')).envs(environment.iter().copied()))
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(PROGRAM);
        command.current_dir(self.path());
        command
    }

    /// Runs a script that stops at the first failure, with `noiseloom` on its path.
    pub fn shell(&self, script: &str) -> Run {
        let path =
            format!("{}:{}", Path::new(PROGRAM).with_file_name("").display(), std::env::var("PATH").unwrap());
        let mut command = Command::new("bash");
        Run::of(command.args(["-eo", "pipefail", "-c", script]).env("PATH", path).current_dir(self.path()))
    }

    /// Standard output, of a run that must succeed.
    #[track_caller]
    pub fn ok(&self, arguments: &str) -> String {
        let run = self.run(arguments);
        assert_eq!(run.status, 0, "{arguments}: {}", run.stderr);
        run.stdout
    }

    /// Standard error, of a run that must end with status 1.
    #[track_caller]
    pub fn refused(&self, arguments: &str) -> String {
        let run = self.run(arguments);
        assert_eq!(run.status, 1, "{arguments}: {}", run.stderr);
        run.stderr
    }

    pub fn png(&self, name: &str) -> Png {
        Png::decode(&self.read(name))
    }
}

#[derive(Debug, PartialEq)]
pub struct Png {
    pub size: [u32; 2],
    pub channels: usize,
    pub bits: u8,
    pub is_srgb: bool,
    pub samples: Vec<u16>,
}

impl Png {
    pub fn decode(bytes: &[u8]) -> Self {
        let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
        let mut data = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut data).unwrap();
        let bits = frame.bit_depth as u8;
        let samples = data
            .chunks(usize::from(bits / 8))
            .map(|bytes| bytes.iter().fold(0, |sum, &byte| sum << 8 | u16::from(byte)));
        Self {
            size: [frame.width, frame.height],
            channels: frame.color_type.samples(),
            bits,
            is_srgb: reader.info().srgb.is_some(),
            samples: samples.collect(),
        }
    }
}

pub fn mean(values: &[f32]) -> f32 {
    (values.iter().copied().map(f64::from).sum::<f64>() / values.len() as f64) as f32
}

/// From -1 to 1.
pub fn correlation(a: &[f32], b: &[f32]) -> f32 {
    let (mean_a, mean_b) = (mean(a), mean(b));
    mean(&Vec::from_iter(a.iter().zip(b).map(|(a, b)| (a - mean_a) * (b - mean_b)))) / (spread(a) * spread(b))
}

pub fn spread(values: &[f32]) -> f32 {
    let mean = mean(values);
    (values.iter().map(|value| (value - mean).powi(2)).sum::<f32>() / values.len() as f32).sqrt()
}
