# The command lines of version 1's docs, at small sizes, and every other flag. They run beside a copy of rock.ron.

wrote() {
  for path in "$@"; do
    [[ -s "$path" ]] || { echo "$path is missing" >&2 && return 1; }
  done
}

status() {
  local found=0
  "${@:2}" 2>/dev/null || found=$?
  ((found == $1))
}

noiseloom --version | grep '^noiseloom [0-9]'
noiseloom --help
noiseloom examples | grep marble
noiseloom nodes | grep Octaves
noiseloom nodes octaves | grep lacunarity
noiseloom nodes octaves --json >nodes.json
for key in kind aliases category help fields outputs name type default choices range limit wiring; do
  grep "\"$key\"" nodes.json
done
for shell in bash elvish fish powershell zsh; do
  noiseloom completions "$shell" | grep render
done

noiseloom check marble rock.ron
noiseloom check rock.ron --compare --json >check.json
for key in graph ok outputs gpu_agreement loop_iterations looping_broken_by loops name node_evaluations tiles tiling_broken_by type problems; do
  grep "\"$key\"" check.json
done
status 1 noiseloom check missing.ron
status 2 noiseloom check

[[ "$(noiseloom sample rock.ron --at 0.5,0.5 --at -1,2,0,1.5 | tr -dc ',\n')" == $',,,\n,,,' ]]
noiseloom sample rock.ron --output height --at 0,0,0 --backend gpu --seed 7 --set tint=#ff8000 --set noise.frequency=4,8

noiseloom export marble | grep 'fn marble_height('
noiseloom export rock.ron -o rock.wgsl
noiseloom export rock.ron -o rock.glsl --seed 7 --set detail=0.6
noiseloom export rock.ron --target glsl -o rock.glsl
noiseloom export rock.ron -o rock.hlsl
noiseloom export rock.ron -o toy.glsl --target shadertoy --output height
noiseloom export rock.ron -o rock.html
noiseloom export rock.ron -o rock.rs
noiseloom export rock.ron --target wgsl --prefix stone --entry fragment -o '{graph}-stone.wgsl'
noiseloom export rock.ron --target html | grep -i '<html'
wrote rock.{wgsl,glsl,hlsl,html,rs} toy.glsl rock-stone.wgsl

noiseloom render --size 8
noiseloom render marble --size 16 --set swirl=0.3
noiseloom render rock.ron --size 16 --set frequency=6
noiseloom render rock.ron -o 'textures/{graph}_{output}.png'
wrote {marble,rock}-{color,height,normal}.png textures/rock_{color,height,flow,normal,packed}.png
for extension in png tif tiff exr r16 r32 dds ktx2 jpg jpeg webp tga gif; do
  noiseloom render rock.ron --output height -o "maps/{graph}.$extension"
  wrote "maps/rock.$extension"
done

noiseloom render marble --size 16 -o 'godot/{graph}_{output}.png' --depth 8
noiseloom render marble --size 16 -o 'unreal/T_{graph}_{output}.png' --set bumps.convention=DirectX
noiseloom render eroded-terrain --output height --size 17 --corners --region 8,0,17,9 -o terrain/land_x1_y0.r16
(($(wc -c <terrain/land_x1_y0.r16) == 9 * 9 * 2))
noiseloom render perlin-worley --output packed --size 8x8x8 --depth 8 --mips -o clouds/shape.ktx2
noiseloom render perlin-worley --output packed --size 8x8x32 --depth 8 --sheet 8x4 -o clouds/shape.png
noiseloom render fire --size 8 --frames 32 --sheet 8x4 -o fire/flipbook.png
noiseloom render fire --size 8 --frames 32 -o fire/preview.gif
noiseloom render planet --output surface --projection cube --size 8 --mips -o planet/cube.dds
noiseloom render planet --output surface --projection equirect --size 16x8 -o planet/map.exr
noiseloom render marble --output color --size 8 --seeds 1..3 --skip-existing -o 'variants/{graph}-{seed}.png'
noiseloom render fire --size 8 --frames 96 --frame-range 8..15 --threads 1 --skip-existing -o 'frames/fire-{frame}.exr'
wrote godot/marble_roughness.png unreal/T_marble_normal.png clouds/shape.{ktx2,png} fire/{flipbook.png,preview.gif}
wrote planet/{cube.dds,map.exr} variants/marble-{1,2,3}.png frames/fire-00{08,15}.exr

noiseloom render rock.ron --output height --output color --size 4 --projection cube
noiseloom render rock.ron --output height --size 4x4x2 --seeds 7
wrote rock-height-{px,nx,py,ny,pz,nz}.png rock-height-7-000{0,1}.png
noiseloom render rock.ron --output height --time -1.5 --frames 2 --duration 0.5 --depth 16 -o 'steps/{frame}.png'
noiseloom render rock.ron --output color --projection flat --supersample 2 --dither --seed 3 --backend cpu -o fine.png
noiseloom render rock.ron --output height --size 4x4x2 --depth 32 --backend gpu -o 'slices/{slice}.tif'
noiseloom render rock.ron --output height --size 4 --projection cube -o '{{faces}}/{face}.png'
wrote steps/000{0,1}.png fine.png slices/000{0,1}.tif '{faces}'/{px,nx,py,ny,pz,nz}.png
status 124 timeout 1 noiseloom render rock.ron --watch

noiseloom check \
  animated-value blends circles clouds murmur-1d murmur-2d murmur-3d rey shaping static turbulence caustics embers \
  fire flow-map plasma smoke bark brick-wall camouflage cobblestones cracked-mud fabric hex-tiles ice lava leather \
  marble rock rust sand-dunes wood grunge scratches cumulus eroded-terrain nebula perlin-worley planet
