<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-counterpoint-pack">
    <comment>Counterpoint module</comment>
    <icon name="counterpoint"/>
    <glob pattern="*.cpmod"/>
  </mime-type>
  <mime-type type="application/x-counterpoint-save">
    <comment>Counterpoint saved game</comment>
    <icon name="counterpoint"/>
    <glob pattern="*.cpsave"/>
  </mime-type>
  <mime-type type="application/x-counterpoint-turn">
    <comment>Counterpoint turn file</comment>
    <icon name="counterpoint"/>
    <glob pattern="*.cpturn"/>
  </mime-type>
</mime-info>
