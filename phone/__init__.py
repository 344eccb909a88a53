"""The app in a phone's browser alone: what hosts it there, and what builds the site.

The unchanged app runs on Pyodide, in a worker of a page that never unloads. These are its seams:

requests                         static/transport.js, worker.js, then WSGI in host/app.py
scorer.vision.backends.pictures  host/pictures.py, photos.js, pixels.js
scorer.vision.backends.networks  onnxruntime-web's synchronous C functions, in networks.js
games.sqlite3                    its pages in IndexedDB, by storage.js. Tabs take turns

So the page's Python may not use OpenCV, Pillow, threads, or what site/runtime.py leaves out. The
build fails on such an import at the app's start. Launches start from a 40 MB snapshot of Python's
memory, taken before any compiled library is imported, if 300 MB are free.

Python cannot wait for the browser, so the worker decodes uploads first, and a scan's frames come as
pixels. A request that opens a stored photo is rolled back, and run again once that is decoded. A
failed save or a lack of memory restarts the worker, since WebAssembly never gives memory back.

On a first visit, a cut page or download recovers by itself, and a photo can be taken at once and
waits. An update is taken only before the first touch. A browser that is too old gets a message.
tests/phone also simulates these faults, which are known from bug trackers:

- wasm-gc crashes some releases of iOS 18. On WebKit, engines.js makes Pyodide do without it.
- iOS 16 and 17 may refuse onnxruntime-web's 4 GB. The build asks for 256 MB.
- Pyodide hangs if it cannot be instantiated. A message comes after 45 seconds.
- iOS 16.4 gives wrong numbers. The first launch checks a sample's total.
- Android's picked files become unreadable. They are copied at once.
- Android ends the page behind the camera app. The page explains that after the reload.
- An iPhone's home-screen app cannot download. It gets the share sheet, after "Save the file" if
  the file was slow.

Speed, heat, memory limits, lasting storage, HEIC and these steps are untried on a real phone:

1. Install the site, open it from the home screen until it says "Works offline", and reopen it in
   flight mode.
2. Scan a kingdom, and check its total. Try the torch and "Another lens". The display should stay
   on.
3. Turn the phone, and switch apps. The camera's light should go out.
4. Take a photo, choose one from the library, and back up. Reopen the app, and look for the games.
"""
