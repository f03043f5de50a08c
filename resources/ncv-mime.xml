<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-ncv-study">
    <comment>Nested cross-validation study</comment>
    <sub-class-of type="application/json"/>
    <icon name="ncv"/>
    <glob pattern="*.ncv"/>
    <magic>
      <match type="string" offset="0:64" value="&quot;ncv-study&quot;"/>
    </magic>
  </mime-type>
</mime-info>
