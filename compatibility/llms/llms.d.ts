// The package ships no types.
declare module "@musistudio/llms";
