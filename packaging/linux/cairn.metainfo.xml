<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.cairn.cairn</id>
  <name>Cairn</name>
  <summary>Edit, check and build a cluster's software stack</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>MIT</project_license>
  <developer id="org.cairn">
    <name>The Cairn contributors</name>
  </developer>
  <description>
    <p>
      Cairn is a workbench for the admin who maintains a cluster's software stack. It opens a
      site's EasyBuild and Spack recipes, shows at once what a change to a version, a toolchain or
      a variant breaks and how to mend it, and draws the dependency graph.
    </p>
    <p>It builds the stack on this machine or over SSH, with make or Slurm.</p>
  </description>
  <launchable type="desktop-id">cairn.desktop</launchable>
  <provides>
    <binary>cairn</binary>
    <binary>cairn-gui</binary>
    <mediatype>text/x-easyconfig</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="2.0.0" date="2026-12-31"/>
    <release version="1.0.0" date="2026-12-29"/>
  </releases>
</component>
