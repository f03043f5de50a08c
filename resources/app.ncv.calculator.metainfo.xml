<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.ncv.calculator</id>
  <name>Nested CV Calculator</name>
  <summary>Report a nested cross-validation</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only</project_license>
  <description>
    <p>
      Type or paste the per-fold scores of a nested cross-validation, and see the estimate, an honest interval,
      the optimism gaps, the fold graph and a fair comparison of models. Export tables, charts, a methods
      paragraph, or a report as PDF or Word. Given only a data table, it runs the cross-validation itself.
    </p>
  </description>
  <launchable type="desktop-id">ncv.desktop</launchable>
  <provides>
    <binary>ncv</binary>
    <mediatype>application/x-ncv-study</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="1.0.0" date="2026-12-25"/>
  </releases>
</component>
