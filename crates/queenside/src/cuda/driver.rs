//! The few calls of the driver that counting needs, by cudarc.

#![allow(unsafe_code)]

use std::ffi::CString;
use std::ptr::null_mut;
use std::sync::Arc;

use bytemuck::Pod;
use cudarc::driver::result::{self, DriverError, ctx, device, event, module, primary_ctx, stream};
use cudarc::driver::sys::{self, CUdevice_attribute as Attribute};

use super::{Address, Listed, Outcome};

const PTX: &str = concat!(include_str!("../../kernels/stars.ptx"), "\0");

/// The first that loads our PTX.
const OLDEST_DRIVER: i32 = 12000;

/// The errors of a toolkit's stub of the driver, and of a driver that finds no card.
const NO_CARD: [u32; 2] = [34, 100];

/// By its number, since cudarc has no names for the newest.
fn reason(error: DriverError) -> String {
    let text = error.error_string().map_or("an unknown error".into(), |text| text.to_string_lossy());
    format!("{text} (CUDA error {})", error.0 as u32)
}

/// Loads and starts the driver.
pub(crate) fn list() -> Outcome<Vec<Listed>> {
    // SAFETY: this runs the initialisers of the system's driver, as any CUDA program does. Without the test, cudarc panics.
    if !unsafe { sys::is_culib_present() } {
        return Err("there is no NVIDIA driver".into());
    }
    match result::init() {
        Err(error) if NO_CARD.contains(&(error.0 as u32)) => return Err("the NVIDIA driver finds no card".into()),
        started => started.map_err(|error| format!("the NVIDIA driver does not start: {}", reason(error)))?,
    }
    let mut version = 0;
    // SAFETY: it writes one number.
    unsafe { sys::cuDriverGetVersion(&raw mut version) }.result().map_err(reason)?;
    if version < OLDEST_DRIVER {
        let (major, minor) = (version / 1000, version % 1000 / 10);
        return Err(format!("the NVIDIA driver is for CUDA {major}.{minor}; install one for 12.0 or later"));
    }
    device::get_count().and_then(|cards| (0..cards).map(describe).collect()).map_err(reason)
}

fn describe(number: i32) -> Result<Listed, DriverError> {
    let card = device::get(number)?;
    // SAFETY: the driver gave this handle.
    let attribute = |name| unsafe { device::get_attribute(card, name) }.map(|value| value as u32);
    Ok(Listed {
        number: number as usize,
        name: device::get_name(card)?,
        uuid: u128::from_be_bytes(bytemuck::cast(device::get_uuid(card)?.bytes)),
        // SAFETY: the driver gave this handle.
        bytes: unsafe { device::total_mem(card) }?,
        capability: (
            attribute(Attribute::CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)?,
            attribute(Attribute::CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR)?,
        ),
        multiprocessors: attribute(Attribute::CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)? as usize,
    })
}

/// A card with our kernels loaded. It shares the card's primary context with any other library of the process.
pub(crate) struct Context {
    card: sys::CUdevice,
    context: sys::CUcontext,
    module: sys::CUmodule,
}

/// It must not outlive its context.
#[derive(Clone, Copy)]
pub(crate) struct Kernel(sys::CUfunction);

/// A queue of work for a card, with some memory of its own.
pub(crate) struct Stream {
    context: Arc<Context>,
    stream: sys::CUstream,
    event: sys::CUevent,
    memory: Address,
}

// SAFETY: the driver's handles serve any thread on which their context is current, and `Context::call` sees to that.
unsafe impl Send for Context {}
// SAFETY: as above; the driver's calls are thread-safe.
unsafe impl Sync for Context {}
// SAFETY: as for `Context`.
unsafe impl Send for Kernel {}
// SAFETY: as for `Context`.
unsafe impl Sync for Kernel {}
// SAFETY: as for `Context`.
unsafe impl Send for Stream {}

impl Context {
    /// The driver compiles the kernels here, unless it has them in its cache.
    pub fn open(listed: &Listed) -> Outcome<Self> {
        let card = device::get(listed.number as i32).map_err(reason)?;
        // SAFETY: the driver gave this handle.
        let context = unsafe { primary_ctx::retain(card) }.map_err(reason)?;
        let mut opened = Self { card, context, module: null_mut() };
        // SAFETY: the text ends with a zero.
        opened.module = opened.call(|| unsafe { module::load_data(PTX.as_ptr().cast()) })?;
        Ok(opened)
    }

    fn call<T>(&self, call: impl FnOnce() -> Result<T, DriverError>) -> Outcome<T> {
        // SAFETY: the context is retained until this is dropped.
        unsafe { ctx::set_current(self.context) }.and_then(|()| call()).map_err(reason)
    }

    pub fn kernel(&self, name: &str) -> Outcome<Kernel> {
        let name = CString::new(name).expect("a kernel's name has no zero");
        // SAFETY: the module is loaded until this is dropped.
        self.call(|| unsafe { module::get_function(self.module, name) }).map(Kernel)
    }

    pub fn free_bytes(&self) -> Outcome<usize> {
        self.call(result::mem_get_info).map(|(free, _)| free)
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        if !self.module.is_null() {
            // SAFETY: each stream holds the context, so none is left to run the module.
            let _ = self.call(|| unsafe { module::unload(self.module) });
        }
        // SAFETY: it was retained once.
        let _ = unsafe { primary_ctx::release(self.card) };
    }
}

/// Addresses are the card's own, so a wrong one spoils a count or fails, but cannot touch this process's memory.
impl Stream {
    pub fn new(context: &Arc<Context>, bytes: usize) -> Outcome<Self> {
        let mut new = Self { context: Arc::clone(context), stream: null_mut(), event: null_mut(), memory: 0 };
        new.stream = context.call(|| stream::create(stream::StreamKind::NonBlocking))?;
        // Any other way to wait would spin a core.
        new.event = context.call(|| event::create(sys::CUevent_flags::CU_EVENT_BLOCKING_SYNC))?;
        // SAFETY: the memory is read only as plain data.
        new.memory = context.call(|| unsafe { result::malloc_sync(bytes) })?;
        Ok(new)
    }

    pub fn memory(&self) -> Address {
        self.memory
    }

    pub fn clear(&self, at: Address, bytes: usize) -> Outcome<()> {
        // SAFETY: the stream is alive, and the address is the card's.
        self.context.call(|| unsafe { result::memset_d8_async(at, 0, bytes, self.stream) })
    }

    pub fn write<T: Pod>(&self, at: Address, values: &[T]) -> Outcome<()> {
        // SAFETY: the values are in pageable memory, of which the driver has taken a copy when it returns.
        self.context.call(|| unsafe { result::memcpy_htod_async(at, values, self.stream) })
    }

    /// Waits for all that is queued.
    pub fn read<T: Pod>(&self, at: Address, len: usize) -> Outcome<Vec<T>> {
        let mut values = vec![T::zeroed(); len];
        self.wait()?;
        // SAFETY: any bytes are valid values, and the copy has ended when this returns.
        self.context.call(|| unsafe { result::memcpy_dtoh_sync(&mut values, at) }).map(|()| values)
    }

    /// Queues a kernel on a grid of warps. `arguments` is its one parameter.
    pub fn launch<T: Pod>(&self, kernel: Kernel, [width, height]: [u32; 2], mut arguments: T) -> Outcome<()> {
        let parameters = &mut [(&raw mut arguments).cast()];
        // SAFETY: the driver copies the parameter before it returns. The caller gives that of this kernel.
        self.context.call(|| unsafe {
            result::launch_kernel(kernel.0, (width, height, 1), (32, 1, 1), 0, self.stream, parameters)
        })
    }

    pub fn wait(&self) -> Outcome<()> {
        // SAFETY: the event and the stream are alive.
        self.context
            .call(|| unsafe { event::record(self.event, self.stream).and_then(|()| event::synchronize(self.event)) })
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        if self.memory != 0 {
            let _ = self.wait();
            // SAFETY: it was allocated here, and no work is left to use it.
            let _ = self.context.call(|| unsafe { result::free_sync(self.memory) });
        }
        if !self.event.is_null() {
            // SAFETY: it was created here.
            let _ = self.context.call(|| unsafe { event::destroy(self.event) });
        }
        if !self.stream.is_null() {
            // SAFETY: it was created here.
            let _ = self.context.call(|| unsafe { stream::destroy(self.stream) });
        }
    }
}
