# What the command embeds. Each module comes after those that it imports.
set(viewer_modules data.js dom.js vectors.js drawing.js wrapping.js gl.js textures.js stage.js
    pins.js uv_painter.js uv_view.js surface.js scene.js sighting.js scene_camera.js
    surface_painter.js scene_painter.js scene_view.js table.js details.js workbench.js viewer.js
    address.js overview.js fix_view.js page.js)
set(viewer_files files.cmake page.html theme.css viewer.css overview.css ${viewer_modules})
