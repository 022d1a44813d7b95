# Draws each material that is named after `--`: on a ball, and on a square that has a pixel for each texel.
extends SceneTree

const SIDE := 256
const SUNS := {"right": Vector3(1, 0, 1), "top": Vector3(0, 1, 1)}

var viewport := SubViewport.new()
var camera := Camera3D.new()
var sun := DirectionalLight3D.new()
var subject := MeshInstance3D.new()


func draw(material: Material, towards_sun: Vector3, file: String) -> void:
	subject.material_override = material
	sun.basis = Basis.looking_at(-towards_sun)
	for frame in 3:
		await RenderingServer.frame_post_draw
	viewport.get_texture().get_image().save_png("res://drawn/" + file + ".png")


func draw_square(material: StandardMaterial3D, label: String) -> void:
	subject.mesh = QuadMesh.new()
	camera.set_orthogonal(1.0, 0.1, 10.0)
	camera.environment.ambient_light_energy = 0.0
	var plain: StandardMaterial3D = material.duplicate()
	plain.heightmap_enabled = false
	plain.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	await draw(plain, SUNS.top, label + "-color")

	# Only the normal map is left to shade it.
	var grey := StandardMaterial3D.new()
	grey.albedo_color = Color.GRAY
	grey.normal_enabled = material.normal_enabled
	grey.normal_texture = material.normal_texture
	for side: String in SUNS:
		await draw(grey, SUNS[side], label + "-" + side)
	if material.normal_texture != null:
		var image := material.normal_texture.get_image()
		image.decompress()
		for y in image.get_height():
			for x in image.get_width():
				var normal := image.get_pixel(x, y)
				image.set_pixel(x, y, Color(normal.r, 1.0 - normal.g, normal.b))
		grey.normal_texture = ImageTexture.create_from_image(image)
		await draw(grey, SUNS.top, label + "-flipped")


func draw_ball(material: StandardMaterial3D, label: String) -> void:
	subject.mesh = SphereMesh.new()
	camera.set_perspective(32.0, 0.1, 10.0)
	camera.environment.ambient_light_energy = 0.3
	await draw(material, Vector3(-0.8, 1, 0.8), label + "-ball")


func _initialize() -> void:
	viewport.size = Vector2i(SIDE, SIDE)
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	camera.position.z = 2.0
	camera.environment = Environment.new()
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color.WHITE
	for node: Node in [camera, sun, subject]:
		viewport.add_child(node)
	root.add_child(viewport)
	for file in OS.get_cmdline_user_args():
		var material: StandardMaterial3D = load("res://" + file)
		await draw_square(material, file.get_file().get_basename())
		await draw_ball(material, file.get_file().get_basename())
	quit()
