//! Exported WGSL against the same functions written with care. Arguments such as `W2` pick workloads.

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

fn main() -> Result<(), Box<dyn Error>> {
    let gpu = Gpu::new()?;
    println!("adapter: {}", gpu.description());
    let (device, queue) = gpu.device();
    let buffer = |usage| {
        device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: BYTES,
            usage,
            mapped_at_creation: false,
        })
    };
    let (results, readback) = (
        buffer(BufferUsages::STORAGE | BufferUsages::COPY_SRC),
        buffer(BufferUsages::MAP_READ | BufferUsages::COPY_DST),
    );
    let seed = wgpu::util::BufferInitDescriptor {
        label: None,
        contents: bytemuck::cast_slice(&[7_u32; 4]),
        usage: BufferUsages::UNIFORM,
    };
    let seed = device.create_buffer_init(&seed);
    let submit = |record: &dyn Fn(&mut wgpu::CommandEncoder)| {
        let mut encoder = device.create_command_encoder(&Default::default());
        record(&mut encoder);
        queue.submit([encoder.finish()]);
        device.poll(wgpu::PollType::wait_indefinitely()).expect("the device answers");
    };

    let workloads = [
        ("W2", include_str!("../graphs/layers.ron"), "layers"),
        ("W5", include_str!("../graphs/cellular.ron"), "cellular"),
        ("W6", include_str!("../graphs/warp.ron"), "warped"),
    ];
    for (name, graph, function) in workloads.into_iter().filter(|(name, ..)| is_wanted(name)) {
        let shaders = [
            (
                Graph::parse(graph)?.export(Target::Wgsl, &Options::new("graph"))?,
                "graph_value(vec3f(at, 0.0), 0.0, GraphParams(seed))".to_owned(),
            ),
            (include_str!("careful.wgsl").to_owned(), format!("{function}(at, mix_seed(seed))")),
        ];
        let passes = shaders.map(|(functions, call)| {
            let text = functions
                + &include_str!("main.wgsl").replace("SIDE", &SIDE.to_string()).replace("CALL", &call);
            pipeline(device, &text, [&seed, &results])
        });
        let run = |runner: usize, repeats: u32| {
            submit(&|encoder| {
                let mut pass = encoder.begin_compute_pass(&Default::default());
                pass.set_pipeline(&passes[runner].0);
                pass.set_bind_group(0, &passes[runner].1, &[]);
                (0..repeats).for_each(|_| pass.dispatch_workgroups(SIDE / 8, SIDE / 8, 1));
            });
        };

        let mut pictures: Vec<Vec<f32>> = Vec::new();
        for runner in 0..2 {
            run(runner, 1);
            submit(&|encoder| {
                encoder.copy_buffer_to_buffer(&results, 0, &readback, 0, BYTES);
                encoder.map_buffer_on_submit(&readback, wgpu::MapMode::Read, .., drop);
            });
            pictures.push(bytemuck::cast_slice(&readback.get_mapped_range(..)?).to_vec());
            readback.unmap();
        }
        assert!(
            pictures[0].iter().zip(&pictures[1]).all(|(a, b)| (a - b).abs() < 1e-4),
            "the functions differ"
        );
        assert!(pictures[0].iter().any(|value| (value - pictures[0][0]).abs() > 0.1), "the picture is flat");

        let start = Instant::now();
        run(1, 1);
        let repeats = TURN.div_duration_f64(start.elapsed()).ceil() as u32;
        let seconds = best_seconds(2, |runner| run(runner, repeats));
        println!(
            "gpu {name}: exported={:.3}ms careful={:.3}ms times_as_long={:.2}",
            seconds[0] * 1e3 / f64::from(repeats),
            seconds[1] * 1e3 / f64::from(repeats),
            seconds[0] / seconds[1]
        );
    }
    Ok(())
}

fn pipeline(
    device: &wgpu::Device,
    text: &str,
    buffers: [&wgpu::Buffer; 2],
) -> (wgpu::ComputePipeline, wgpu::BindGroup) {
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
