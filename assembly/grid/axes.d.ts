/** 2 or 3. The build compiles a module for each. */
declare const AXES: i32;
