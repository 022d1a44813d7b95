## Draws each job of jobs.json on a quad that fills the picture, and saves that in the folder of the renderer.
extends SceneTree

const FLOOR_TILES := 64.0


func _initialize() -> void:
	var folder := "res://drawn/%s" % RenderingServer.get_current_rendering_method()
	DirAccess.make_dir_recursive_absolute(folder)
	for job: Dictionary in JSON.parse_string(FileAccess.get_file_as_string("res://jobs.json")):
		print("drawing ", job.name)
		var picture := await draw(job)
		picture.save_png("%s/%s.png" % [folder, job.name])
	quit()


func draw(job: Dictionary) -> Image:
	var viewport := SubViewport.new()
	viewport.size = Vector2i(job.size[0], job.size[1])
	viewport.own_world_3d = true
	viewport.render_target_update_mode = SubViewport.UPDATE_DISABLED
	# The Mobile renderer's usual 10 bits of linear light are coarser than 8 of sRGB in the darks.
	viewport.use_hdr_2d = RenderingServer.get_current_rendering_method() == "mobile"

	var quad := MeshInstance3D.new()
	quad.mesh = QuadMesh.new()
	quad.mesh.size = Vector2(viewport.size) / viewport.size.y
	quad.material_override = baked_material(job.maps) if job.has("maps") else live_material(job)
	viewport.add_child(quad)
	var view := camera(job.is_lit)
	viewport.add_child(view)
	if job.is_floor:
		quad.mesh.size = Vector2(FLOOR_TILES, FLOOR_TILES)
		view.set_perspective(50.0, 0.05, FLOOR_TILES)
		view.position = Vector3(0.0, -0.5 * FLOOR_TILES + 1.0, 0.8)
		view.rotation_degrees = Vector3(63, 0, 0)
	if job.is_lit:
		var sun := DirectionalLight3D.new()
		sun.rotation_degrees = Vector3(-40, -25, 0)
		viewport.add_child(sun)

	root.add_child(viewport)
	await process_frame
	viewport.render_target_update_mode = SubViewport.UPDATE_ONCE
	await RenderingServer.frame_post_draw
	var picture := viewport.get_texture().get_image()
	viewport.queue_free()
	return as_srgb(picture) if viewport.use_hdr_2d else picture


func camera(is_lit: bool) -> Camera3D:
	var view := Camera3D.new()
	view.set_orthogonal(1.0, 0.1, 10.0)
	view.position.z = 2.0
	view.environment = Environment.new()
	view.environment.background_mode = Environment.BG_COLOR
	view.environment.background_color = Color.BLACK
	view.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	view.environment.ambient_light_color = Color(0.5, 0.5, 0.5) if is_lit else Color.BLACK
	return view


func live_material(job: Dictionary) -> ShaderMaterial:
	var resource := load("res://%s" % job.file)
	var material := resource as ShaderMaterial
	if material == null:
		material = ShaderMaterial.new()
		material.shader = resource
	for uniform: String in job.uniforms:
		material.set_shader_parameter(uniform, str_to_var(job.uniforms[uniform]))
	return material


## Godot's own material, with a rendered file for each of its textures.
func baked_material(maps: Dictionary) -> StandardMaterial3D:
	var material := StandardMaterial3D.new()
	material.texture_filter = BaseMaterial3D.TEXTURE_FILTER_NEAREST
	for slot: String in maps:
		var picture := Image.load_from_file(maps[slot])
		picture.convert(Image.FORMAT_RGBA8)
		material.set("%s_texture" % slot, ImageTexture.create_from_image(picture))
	material.metallic = float(maps.has("metallic"))
	material.normal_enabled = maps.has("normal")
	material.ao_enabled = maps.has("ao")
	material.emission_enabled = maps.has("emission")
	return material


func as_srgb(linear: Image) -> Image:
	var encoded := Image.create_empty(linear.get_width(), linear.get_height(), false, Image.FORMAT_RGB8)
	for y in linear.get_height():
		for x in linear.get_width():
			var half_level := 0.5 / 255.0
			encoded.set_pixel(x, y, linear.get_pixel(x, y).linear_to_srgb() + Color(half_level, half_level, half_level))
	return encoded
