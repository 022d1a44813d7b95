//! Exported WGSL against the same functions written with care, and against their filtered twins.
//! Arguments such as `W2` or `filtered` pick workloads.

mod filtered;
#[path = "../timing.rs"]
mod timing;

use std::error::Error;
use std::time::{Duration, Instant};

use graph_eval::Graph;
use graph_eval::internal::Gpu;
use graph_eval::shader::{Options, Target};
use wgpu::BufferUsages;
use wgpu::util::DeviceExt;

use crate::timing::{best_seconds, is_wanted};

const SIDE: u32 = 2048;
const BYTES: u64 = 4 * SIDE as u64 * SIDE as u64;
/// A real GPU draws one picture in less time than it takes to submit, so a turn draws enough to last this long.
const TURN: Duration = Duration::from_millis(50);

type Pass = (wgpu::ComputePipeline, wgpu::BindGroup);

/// A device, and the buffers that every pass uses.
struct Bench {
    gpu: Gpu,
    seed: wgpu::Buffer,
    results: wgpu::Buffer,
    readback: wgpu::Buffer,
}

fn main() -> Result<(), Box<dyn Error>> {
    let bench = Bench::new(Gpu::new()?);
    println!("adapter: {}", bench.gpu.description());
    let workloads = [
        ("W2", include_str!("../graphs/layers.ron"), "layers"),
        ("W5", include_str!("../graphs/cellular.ron"), "cellular"),
        ("W6", include_str!("../graphs/warp.ron"), "warped"),
    ];
    for (name, graph, function) in workloads.into_iter().filter(|(name, ..)| is_wanted(name)) {
        let functions = Graph::parse(graph)?.export(Target::Wgsl, &Options::new("graph"))?;
        let exported = bench.pass(&functions, "graph_value(vec3f(at, 0.0), 0.0, GraphParams(seed))");
        let careful = bench.pass(include_str!("careful.wgsl"), &format!("{function}(at, mix_seed(seed))"));

        let (ours, theirs) = (bench.picture(&exported)?, bench.picture(&careful)?);
        assert!(ours.iter().zip(&theirs).all(|(a, b)| (a - b).abs() < 1e-4), "the functions differ");
        assert!(ours.iter().any(|value| (value - ours[0]).abs() > 0.1), "the picture is flat");

        let [exported, careful] = bench.seconds([&exported, &careful]).map(|seconds| seconds * 1e3);
        println!(
            "gpu {name}: exported={exported:.3}ms careful={careful:.3}ms ratio={:.2}",
            careful / exported
        );
    }
    if is_wanted("filtered") { filtered::run(&bench) } else { Ok(()) }
}

impl Bench {
    fn new(gpu: Gpu) -> Self {
        let (device, _) = gpu.device();
        let buffer = |usage| {
            device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size: BYTES,
                usage,
                mapped_at_creation: false,
            })
        };
        let seed = wgpu::util::BufferInitDescriptor {
            label: None,
            contents: bytemuck::cast_slice(&[7_u32; 4]),
            usage: BufferUsages::UNIFORM,
        };
        Self {
            seed: device.create_buffer_init(&seed),
            results: buffer(BufferUsages::STORAGE | BufferUsages::COPY_SRC),
            readback: buffer(BufferUsages::MAP_READ | BufferUsages::COPY_DST),
            gpu,
        }
    }

    /// One that stores what `call` gives for each pixel's `at`.
    fn pass(&self, functions: &str, call: &str) -> Pass {
        let main = include_str!("main.wgsl").replace("SIDE", &SIDE.to_string()).replace("CALL", call);
        pipeline(self.gpu.device().0, &format!("{functions}\n{main}"), [&self.seed, &self.results])
    }

    fn submit(&self, record: impl FnOnce(&mut wgpu::CommandEncoder)) {
        let (device, queue) = self.gpu.device();
        let mut encoder = device.create_command_encoder(&Default::default());
        record(&mut encoder);
        queue.submit([encoder.finish()]);
        device.poll(wgpu::PollType::wait_indefinitely()).expect("the device answers");
    }

    fn run(&self, (pipeline, bindings): &Pass, repeats: u32) {
        self.submit(|encoder| {
            let mut pass = encoder.begin_compute_pass(&Default::default());
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, bindings, &[]);
            (0..repeats).for_each(|_| pass.dispatch_workgroups(SIDE / 8, SIDE / 8, 1));
        });
    }

    fn picture(&self, pass: &Pass) -> Result<Vec<f32>, Box<dyn Error>> {
        self.run(pass, 1);
        self.submit(|encoder| {
            encoder.copy_buffer_to_buffer(&self.results, 0, &self.readback, 0, BYTES);
            encoder.map_buffer_on_submit(&self.readback, wgpu::MapMode::Read, .., drop);
        });
        let picture = bytemuck::cast_slice(&self.readback.get_mapped_range(..)?).to_vec();
        self.readback.unmap();
        Ok(picture)
    }

    /// For one picture from each. Both have run before.
    fn seconds(&self, passes: [&Pass; 2]) -> [f64; 2] {
        let start = Instant::now();
        self.run(passes[1], 1);
        let repeats = TURN.div_duration_f64(start.elapsed()).ceil() as u32;
        let seconds = best_seconds(2, |runner| self.run(passes[runner], repeats));
        [0, 1].map(|runner| seconds[runner] / f64::from(repeats))
    }
}

fn pipeline(device: &wgpu::Device, text: &str, buffers: [&wgpu::Buffer; 2]) -> Pass {
    let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: None,
        source: wgpu::ShaderSource::Wgsl(text.into()),
    });
    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module: &module,
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    });
    let entries = [0, 1].map(|binding| wgpu::BindGroupEntry {
        binding,
        resource: buffers[binding as usize].as_entire_binding(),
    });
    let layout = pipeline.get_bind_group_layout(0);
    (
        pipeline,
        device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &layout,
            entries: &entries,
        }),
    )
}
