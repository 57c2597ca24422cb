import os

from spack.stage import Stage

from ..support import FolderTest


class SourceFolder(FolderTest):
    def test_a_stage_inside_the_folder_is_not_copied_into_itself(self):
        self.write("work/main.c")
        self.write("work/build/stage/wrappers/cc")
        inputs = {"folder": str(self.folder / "work"), "code": None, "resources": []}
        stage = Stage(str(self.folder / "work/build/stage"), "job", inputs)
        stage.fill()
        self.assertEqual(sorted(os.listdir(stage.source_path)), ["build", "main.c"])
        self.assertEqual(os.listdir(stage.source_path + "/build"), [])
