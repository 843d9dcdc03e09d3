"""Files that hold whole responses: HAR files, VCR cassettes and Bedrock's frames."""
