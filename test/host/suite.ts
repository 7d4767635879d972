import "./activation";
import "./analysis";
import "./preview";
import "./files";
import "./problems";
import "./prints";
import "./values";
import "./instrumented";
