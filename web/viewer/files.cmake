# What the command embeds. Each module comes after those that it imports.
set(viewer_modules data.js dom.js vectors.js drawing.js wrapping.js gl.js stage.js pins.js
    uv_painter.js uv_view.js scene.js scene_painter.js scene_view.js table.js details.js viewer.js
    fix_view.js page.js)
set(viewer_files files.cmake page.html theme.css viewer.css ${viewer_modules})
