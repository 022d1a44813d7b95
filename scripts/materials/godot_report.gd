# Prints a line of JSON for each file that is named after `--`: what Godot has made of that material or texture.
extends SceneTree


func describe_texture(texture: Texture) -> Dictionary:
	var description := {"class": texture.get_class()}
	var image: Image = texture.get_image() if texture is Texture2D else null
	if image != null and not image.is_empty():
		image = image.duplicate()
		description.merge({"format": image.get_format(), "mipmaps": image.has_mipmaps()})
		image.decompress()
		var first := image.get_pixel(0, 0)
		description["first"] = [first.r, first.g, first.b]
	return description


func describe(resource: Resource) -> Variant:
	if resource == null:
		return null
	if resource is Texture:
		return describe_texture(resource)
	var description := {"uid": ResourceUID.id_to_text(ResourceLoader.get_resource_uid(resource.resource_path))}
	for property in resource.get_property_list():
		var value: Variant = resource.get(property.name)
		description[property.name] = describe(value) if property.type == TYPE_OBJECT else value
	return description


func _init() -> void:
	for file in OS.get_cmdline_user_args():
		print("REPORT ", JSON.stringify([file, describe(load("res://" + file))]))
	quit()
