## Reading and writing the text of scripts and scenes.
extends "suite.gd"

const SfLiteral = preload("../../godot/literal.gd")
const SfSceneText = preload("../../godot/scene_text.gd")
const SfSource = preload("../../godot/source.gd")


func test_comments_and_strings_are_blanked_in_place() -> void:
	var cases: Dictionary = {
		'a # "b\nc': "a     \nc",
		'"#" + \'"\'': '" " + \' \'',
		r'"\"" + "\\" + x': '"  " + "  " + x',
		'"""a"\n""" b': '"""   """ b',
		'"" + x': '"" + x',
	}
	for text: String in cases:
		expect_equal(SfSource.new("a.gd", text).code(), cases[text], text)


func test_finds_each_form_of_declaration() -> void:
	var cases: Dictionary = {
		"const A=1": ["A", "", "1"],
		"const A : = 1 # why": ["A", "", "1"],
		"const A: Array[int] = [1,\n2]\nvar b": ["A", "Array[int]", "[1,\n2]"],
		"const größe = 2": ["größe", "", "2"],
		'@export_range(0, 1, 0.1, "a)") # why\n\nvar a: float = .5:\n\tget: pass':
		["a", "float", ".5"],
		"@export var a: float:\n\tset(v): a = v": ["a", "float", ""],
		"@export var a: set = b": ["a", "", ""],
		'@export_group("b") @export var a = 1': ["a", "", "1"],
		'@export_category("b")\nvar a = 1': [],
		"var constant = b.const": [],
	}
	for text: String in cases:
		var found: Array = []
		for declaration: SfSource.SfDeclaration in SfSource.new("a.gd", text).declarations():
			var value: String = text.substr(declaration.start, declaration.end - declaration.start)
			found.append_array([declaration.name, declaration.type, value])
		expect_equal(found, cases[text], text)


func test_scope_is_the_enclosing_classes_and_functions() -> void:
	var text: String = "class A:\n\tclass B:\n\t\tpass\n"
	text += "\tstatic func f():\n\t\tif 1:\n\t\t\tconst C = 1"
	expect_equal(".".join(SfSource.new("a.gd", text).declarations()[0].scope), "A.f")


func test_doc_comments_stay_with_their_declaration() -> void:
	var text: String = "## One\n## two.\n@export\nvar a\nconst B = 1\nconst C = 1 ## c"
	var script: SfSource = SfSource.new("a.gd", text)
	expect_equal(script.declarations().map(script.doc).duplicate(), ["One two.", "", "c"])


func test_a_built_in_script_survives_escaping() -> void:
	var text: String = r'print("a\n\\", "\"")' + "\n\tpass"
	expect_equal(SfSceneText.unescape(SfSceneText.escape(text)), text)


func test_a_script_reads_back_the_bits_of_any_float() -> void:
	var generator: RandomNumberGenerator = RandomNumberGenerator.new()
	generator.seed = 1
	var numbers: Array[float] = [0.1, -380.0, 1.0 / 3.0, 1e-30, 1e300, 2.0 ** 60, 0.1 + 0.2]
	for index: int in 300:
		numbers.append(sin(generator.randf()) * 10.0 ** generator.randi_range(-6, 6))
	var script: GDScript = GDScript.new()
	var literals: String = ", ".join(numbers.map(SfLiteral.for_script))
	script.source_code = "const NUMBERS: Array = [%s]" % literals
	expect_equal(script.reload(), OK)
	var read: Array = script.get_script_constant_map()["NUMBERS"]
	for index: int in numbers.size():
		expect(var_to_bytes(read[index]) == var_to_bytes(numbers[index]), str(numbers[index]))


func test_a_scene_reads_back_the_bits_of_any_float_that_came_from_one() -> void:
	var generator: RandomNumberGenerator = RandomNumberGenerator.new()
	generator.seed = 1
	for index: int in 500:
		var rough: float = sin(generator.randf()) * 10.0 ** (index % 5 - 1)
		var typed: String = String.num(rough, 1 + index % 17)
		var number: float = str_to_var(typed)
		expect(var_to_bytes(str_to_var(SfLiteral.for_scene(number))) == var_to_bytes(number), typed)
